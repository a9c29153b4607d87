import { expose } from "comlink";
import type { Analysis, Identity } from "../analysis/analyst.worker.ts";
import { Engine } from "../engine/engine.ts";
import type { About, Change, Edits, Questions, Recogniser, Request } from "../engine/protocol.ts";
import { openDatabase } from "./database.ts";
import { Store } from "./store.ts";

// The store is the truth, and the engine a view of it. Every request holds a lock that all tabs
// share and first catches up with the store, so no tab can write over another's edit.

const batch = 200;

let engine: Engine;
let about: About;
let store: Store;
let revision = 0;
/** Stored photos that the engine could not take, with the cause. They stay in the store. */
const damaged = new Map<string, string>();

async function catchUp() {
  engine.call("add", { photos: [], vocabulary: (await store.vocabulary()) ?? {} });
  for (;;) {
    const changes = await store.changes(revision, batch);
    if (changes.photos.length === 0) return;
    const removed = changes.photos.filter((photo) => photo.paths.length === 0);
    if (removed.length > 0) engine.call("remove", { ids: removed.map((photo) => photo.id) });
    const { failures } = engine.call("add", { photos: changes.photos.filter((photo) => photo.paths.length > 0) });
    for (const { id } of changes.photos) damaged.delete(id);
    for (const [id, cause] of Object.entries(failures)) damaged.set(id, cause);
    revision = changes.revision;
  }
}

async function exclusively<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  return await navigator.locks.request("descry-library", async () => {
    await catchUp();
    return work();
  });
}

async function save(change: Change): Promise<Change> {
  try {
    await store.save(change);
    return change;
  } catch (thrown) {
    // The engine must not go on showing an edit that was not stored.
    revision = 0;
    throw thrown;
  }
}

const keeper = {
  async start(module: WebAssembly.Module): Promise<void> {
    store = new Store(await openDatabase());
    engine = await Engine.start(module);
    about = engine.call("about", {});
  },

  ask: (method: keyof Questions, request: Request<keyof Questions>): Promise<unknown> =>
    exclusively(() => engine.call(method, request)),
  edit: (method: keyof Edits, request: Request<keyof Edits>) => exclusively(() => save(engine.call(method, request))),
  thumbnail: (id: string) => store.thumbnail(id),
  damage: () => exclusively(() => [...damaged.values()]),

  /** Adds a path to a photo whose record this recogniser could not better, and says whether it did. */
  link: (identity: Identity, path: string, recogniser: Recogniser) =>
    exclusively(async () => {
      const model = (await store.photo(identity.id))?.model;
      if (damaged.has(identity.id) || (model !== about.models.deep && model !== about.models[recogniser])) return false;
      await store.put(identity, path);
      return true;
    }),

  put: (identity: Identity, path: string, analysis: Analysis) => exclusively(() => store.put(identity, path, analysis)),

  remove: (id: string) =>
    exclusively(async () => {
      await store.remove(id);
      await catchUp();
      await save(engine.call("relearn", {}));
    }),
};

export type KeeperApi = typeof keeper;
expose(keeper);
