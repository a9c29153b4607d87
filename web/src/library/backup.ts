import { fromBase64, toBase64 } from "../base64.ts";
import type { LibraryEngine } from "../engine/backing.ts";
import { isRefusal, messageOf } from "../errors.ts";
import { counting } from "../streams.ts";
import type { Store, Update } from "./store.ts";

// A backup is gzipped JSON Lines: see docs/formats.md. Neither way holds more than a batch of it in memory.

const batchSize = 100;
const maxLineLength = 64 << 20;

/** How many photos were carried, and the cause for each that was not. */
export interface Tally {
  photos: number;
  failures: string[];
}

export type OnProgress = (share: number) => void;

export async function writeBackup(store: Store, engine: LibraryEngine, onProgress: OnProgress): Promise<Blob> {
  const ids = await store.database.getAllKeys("records");
  const header = await engine.call("backupHeader", {});
  let done = 0;
  const text = new ReadableStream<string>({
    start: (next) => next.enqueue(`${JSON.stringify(header)}\n`),
    async pull(next) {
      if (done >= ids.length) return next.close();
      const lines = await Promise.all(ids.slice(done, done + batchSize).map((id) => lineOf(store, id)));
      next.enqueue(lines.join(""));
      done += batchSize;
      onProgress(Math.min(done / ids.length, 1));
    },
  });
  return new Response(text.pipeThrough(new TextEncoderStream()).pipeThrough(new CompressionStream("gzip"))).blob();
}

async function lineOf(store: Store, id: string): Promise<string> {
  const [found, thumbnail] = await Promise.all([store.photo(id), store.database.get("thumbnails", id)]);
  if (!found?.record) return "";
  // These are the store's own. The rest is the engine's, whatever it holds.
  const { model, revision, path, edited, unseen, ...photo } = found.row;
  const picture = toBase64(new Uint8Array((await thumbnail?.arrayBuffer()) ?? []));
  return `${JSON.stringify({ ...photo, record: toBase64(found.record), thumbnail: picture })}\n`;
}

/** Merges a backup into the library. If the file is cut short, what came before the cut is kept. */
export async function restoreBackup(file: Blob, store: Store, engine: LibraryEngine, onProgress: OnProgress) {
  const tally: Tally = { photos: 0, failures: [] };
  const lines = linesOf(file, onProgress);
  const first = await lines.next().catch(() => undefined);
  await engine.call("restoreHeader", parse(first?.value ?? ""));
  const batch: Update[] = [];
  async function flush() {
    const updates = batch.splice(0);
    await store.put(updates);
    tally.photos += updates.length;
  }
  try {
    for await (const line of lines) {
      try {
        batch.push(await merged(store, engine, line));
      } catch (thrown) {
        if (!isRefusal(thrown)) throw thrown;
        tally.failures.push(messageOf(thrown));
      }
      if (batch.length === batchSize) await flush();
    }
  } finally {
    await flush();
  }
  return tally;
}

/** The engine refuses an empty object, and says why. */
function parse(line: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(line) };
  } catch {
    return {};
  }
}

async function merged(store: Store, engine: LibraryEngine, line: string): Promise<Update> {
  const { record, thumbnail, recogniser, ...photo } = await engine.call("restorePhoto", parse(line));
  const before = await store.row(photo.id);
  return {
    row: { ...photo, unseen: !before?.path || before.unseen },
    record: record ? fromBase64(record) : undefined,
    thumbnail: thumbnail ? new Blob([fromBase64(thumbnail)], { type: "image/jpeg" }) : undefined,
  };
}

async function* linesOf(file: Blob, onProgress: OnProgress): AsyncGenerator<string, undefined> {
  const reader = counting(file.stream(), (bytes) => onProgress(bytes / file.size))
    .pipeThrough(new DecompressionStream("gzip"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let rest = ""; ; ) {
    const piece = await reader.read().catch(() => undefined);
    if (!piece || rest.length > maxLineLength) throw new Error("it is damaged or cut short");
    if (piece.done) return void (rest && (yield rest));
    const lines = piece.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
