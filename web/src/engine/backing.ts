import { type Handler, type Outcome, runModule, unwrap } from "./module.ts";
import type { Methods, Opaque, Photo, Reply, Request } from "./protocol.ts";

/** Where a library lies: the engine's Store, as wasm/store.go calls it. The engine keeps only an index of it. */
export interface Backing {
  photo(id: string): Promise<{ row: Omit<Photo, "record"> | Photo; record?: Uint8Array } | undefined>;
  page(offset: number, limit: number): Promise<{ ids: string[]; total: number }>;
  edited(): Promise<string[]>;
  changes(since: number): Promise<{ ids: string[]; revision: number }>;
  putEdits(id: string, edits: Opaque[]): Promise<void>;
  vocabulary(): Promise<Opaque>;
  putVocabulary(vocabulary: Opaque): Promise<void>;
  plugins(): Promise<Opaque[]>;
  indexPage?(page: number): Promise<Uint8Array>;
}

interface Opened {
  handle: Handler<Promise<Outcome>>;
  /** Counts the photos indexed since the index was last loaded or saved. */
  unsaved(): Promise<number>;
  loadIndex(saved: Uint8Array): Promise<void>;
  loadPagedIndex(bytes: number): Promise<void>;
  saveIndex(): Promise<Uint8Array<ArrayBuffer>[]>;
}

declare function descryOpen(backing: Backing): Opened;

export interface LibraryEngine extends Opened {
  call<Method extends keyof Methods>(method: Method, request: Request<Method>): Promise<Reply<Method>>;
}

/** Starts the engine over a library. A worker holds at most one. */
export async function openEngine(module: WebAssembly.Module, backing: Backing): Promise<LibraryEngine> {
  await runModule(module);
  const opened = descryOpen(backing);
  return {
    ...opened,
    call: async (method, request) => unwrap<never>(await opened.handle(method, JSON.stringify(request), [])).reply,
  };
}
