import { expose } from "comlink";
import { type Backing, type LibraryEngine, openEngine } from "../engine/backing.ts";
import type { Questions, Request } from "../engine/protocol.ts";
import { type Front, fetchPublished } from "./published.ts";

/** The most photos' records to keep. The engine reads them one by one, so they are fetched ahead, together. */
const keptPhotos = 500;

let engine: LibraryEngine;
let backing: Backing;

function backingOf(folder: string, { edition, revision, vocabulary, plugins, answers }: Front): Backing {
  const readOnly = () => Promise.reject(new Error("a published gallery cannot be edited"));
  const photos = new Map<string, ReturnType<Backing["photo"]>>();
  async function fetchPhoto(id: string) {
    try {
      const response = await fetchPublished(`${folder}photos/${encodeURIComponent(id)}.json?${edition}`);
      return response && { row: await response.json() };
    } catch (thrown) {
      photos.delete(id);
      throw thrown;
    }
  }
  const { ids } = answers.browse;
  return {
    photo(id) {
      if (photos.size > keptPhotos) photos.delete(photos.keys().next().value as string);
      const photo = photos.get(id) ?? fetchPhoto(id);
      photos.set(id, photo);
      return photo;
    },
    page: async (offset, limit) => ({ ids: ids.slice(offset, offset + limit), total: ids.length }),
    edited: async () => [],
    changes: async (since) => ({ ids: since === revision ? [] : ids, revision }),
    vocabulary: async () => vocabulary,
    plugins: async () => plugins,
    putEdits: readOnly,
    putVocabulary: readOnly,
    async indexPage(page) {
      const response = await fetchPublished(`${folder}index/${edition}-${page}.bin`);
      if (!response) throw new Error("the gallery has been updated: reload the page");
      return new Uint8Array(await response.arrayBuffer());
    },
  };
}

const reader = {
  async start(module: WebAssembly.Module, folder: string, front: Front): Promise<void> {
    backing = backingOf(folder, front);
    engine = await openEngine(module, backing);
    await engine.loadPagedIndex(front.indexBytes);
  },

  async ask(method: keyof Questions, request: Request<keyof Questions>): Promise<unknown> {
    if (method === "list" && "ids" in request) await Promise.all((request.ids as string[]).map(backing.photo));
    return engine.call(method, request);
  },
};

export type ReaderApi = typeof reader;
expose(reader);
