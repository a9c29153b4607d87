import { expose } from "comlink";
import type { Analysis, Identity } from "../analysis/analyst.worker.ts";
import { fromBase64 } from "../base64.ts";
import { type LibraryEngine, openEngine } from "../engine/backing.ts";
import type { About, Edits, Opaque, Questions, Recogniser, Request } from "../engine/protocol.ts";
import type { Passage } from "../pagetext/protocol.ts";
import { putText } from "../pagetext/store.ts";
import { type OnProgress, restoreBackup, writeBackup } from "./backup.ts";
import { filesOf, openDatabase, type Stamp, type StoredPhoto } from "./database.ts";
import { Store } from "./store.ts";

// The store is the truth, and the engine catches up with it before each request.
// Every write holds a lock that all tabs share, so no tab can write over another's edit.

/** Fewer photos than this are indexed again in about the time that a large index takes to save. */
const worthSaving = 100;
const quietMilliseconds = 3000;

let engine: LibraryEngine;
let about: About;
let store: Store;
let saving: ReturnType<typeof setTimeout> | undefined;

/** The index is only a cache, so a failure to load or save it costs time and no more. */
async function saveIndex() {
  if ((await engine.unsaved()) >= worthSaving) await store.keep("index", new Blob(await engine.saveIndex()));
}

async function loadIndex() {
  const saved = await store.database.get("library", "index");
  if (saved instanceof Blob) await engine.loadIndex(new Uint8Array(await saved.arrayBuffer()));
}

async function thenSaveIndex<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } finally {
    clearTimeout(saving);
    saving = setTimeout(() => saveIndex().catch(console.warn), quietMilliseconds);
  }
}

const exclusively = async <Result>(work: () => Promise<Result>): Promise<Result> =>
  await thenSaveIndex(navigator.locks.request("descry-library", work));

const isCurrent = (row: StoredPhoto | undefined, recogniser: Recogniser) =>
  row?.model === about.models.deep || row?.model === about.models[recogniser];

async function put({ id, facts }: Identity, file: Stamp, analysis?: Analysis) {
  const before = await store.row(id);
  const paths = [...new Set([...(before && !before.unseen ? before.paths : []), file.path])];
  const made = analysis ? { model: analysis.model, findings: undefined } : {};
  const row = { edits: [], model: "", ...before, id, paths, facts, unseen: false, ...made };
  const record = analysis && fromBase64(analysis.record);
  const changed = analysis || before?.unseen || paths.length !== before?.paths.length;
  await store.put(changed ? [{ row, record, thumbnail: analysis?.thumbnail }] : [], [{ ...file, id }]);
}

const keeper = {
  async start(module: WebAssembly.Module): Promise<void> {
    store = new Store(await openDatabase());
    engine = await openEngine(module, store);
    about = await engine.call("about", {});
    await loadIndex().catch(console.warn);
  },

  ask: (method: keyof Questions, request: Request<keyof Questions>): Promise<unknown> =>
    thenSaveIndex(engine.call(method, request)),
  edit: (method: keyof Edits, request: Request<keyof Edits>): Promise<unknown> =>
    exclusively(() => engine.call(method, request)),

  /**
   * Says what each file held when it last had this stamp: a photo's id, or "" if it was refused or its photo
   * was since removed. It gives nothing for a file that must be read.
   */
  async recall(files: Stamp[], recogniser: Recogniser): Promise<(string | undefined)[]> {
    const damaged = await engine.call("damage", {});
    return Promise.all(
      files.map(async ({ folder, path, size, modified }) => {
        const seen = await store.database.get("files", [folder, path]);
        if (seen?.size !== size || seen.modified !== modified || damaged[seen.id]) return undefined;
        const row = await store.row(seen.id);
        if (!row) return "";
        return isCurrent(row, recogniser) && row.paths.includes(path) ? row.id : undefined;
      }),
    );
  },

  /** Adds a path to a photo whose record this recogniser could not better, and says whether it did. */
  link: (identity: Identity, file: Stamp, recogniser: Recogniser) =>
    exclusively(async () => {
      if (!isCurrent(await store.row(identity.id), recogniser)) return false;
      const readable = (await engine.call("list", { ids: [identity.id] })).photos.length > 0;
      if (readable) await put(identity, file);
      return readable;
    }),

  put: (identity: Identity, file: Stamp, analysis: Analysis) => exclusively(() => put(identity, file, analysis)),
  refuse: (file: Stamp) => exclusively(() => store.put([], [{ ...file, id: "" }])),

  /** Drops the paths that a folder no longer has. A photo keeps its last path, and so stays in the library. */
  prune: (folder: number, present: Set<string>) =>
    exclusively(async () => {
      for (const { path, id } of await store.database.getAll("files", filesOf(folder))) {
        const row = present.has(path) ? undefined : await store.row(id);
        const paths = row?.paths.filter((other) => other !== path) ?? [];
        if (!row || paths.length === 0) continue;
        await store.put([{ row: { ...row, paths } }]);
        await store.database.delete("files", [folder, path]);
      }
    }),

  remove: (ids: string[]) =>
    exclusively(async () => {
      await store.remove(ids);
      await engine.call("relearn", {});
    }),

  backUp: (onProgress: OnProgress) => exclusively(() => writeBackup(store, engine, onProgress)),
  restore: (file: Blob, onProgress: OnProgress) =>
    exclusively(async () => {
      const tally = await restoreBackup(file, store, engine, onProgress);
      await engine.call("relearn", {});
      return tally;
    }),

  putText: (said: Map<string, Passage[]>, replaced: Set<string>) => exclusively(() => putText(store, said, replaced)),

  setPlugins: (plugins: Opaque[]) => exclusively(() => store.keep("plugins", plugins)),
  photo: (id: string) => store.photo(id),

  /** Stores what detectors found, by plugin, unless the record that they saw has been replaced. */
  putFindings: (id: string, model: string, findings: Record<string, Opaque>) =>
    exclusively(async () => {
      const row = await store.row(id);
      if (row?.model === model) await store.put([{ row: { ...row, findings } }]);
    }),
};

export type KeeperApi = typeof keeper;
expose(keeper);
