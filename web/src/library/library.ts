import type { ReadonlySignal } from "@preact/signals";
import type { Edits, Questions, Reply, Request, Summary } from "../engine/protocol.ts";

/** Photos and the engine that searches them, whether in this browser or on the host. */
export interface Library {
  /** Rises whenever an answer may have changed. */
  readonly revision: ReadonlySignal<number>;
  /** A published gallery takes no edits. */
  readonly readOnly?: boolean;
  /** False where the library is known to be empty before the engine can say so. */
  readonly mayHoldPhotos: boolean;
  ask<Method extends keyof Questions>(method: Method, request: Request<Method>): Promise<Reply<Method>>;
  /** Resolves once the edit is stored. */
  edit<Method extends keyof Edits>(method: Method, request: Request<Method>): Promise<Reply<Method>>;
  thumbnail(id: string): Promise<Blob | undefined>;
  /** A large picture, where the original is at hand. */
  preview(id: string): Promise<Blob | undefined>;
  /** The photo's own file, where it is at hand. */
  original(id: string): Promise<Blob | undefined>;
  /** Forgets photos and their edits. The host's library has no such thing: it follows its folder. */
  remove?(...ids: string[]): Promise<void>;
}

/** The most photos that the engine lists at once. */
const maxPage = 1000;

export async function photosById(library: Library, ids: string[]): Promise<Map<string, Summary>> {
  const photos = new Map<string, Summary>();
  for (let start = 0; start < ids.length; start += maxPage) {
    const page = await library.ask("list", { ids: ids.slice(start, start + maxPage) });
    for (const photo of page.photos) photos.set(photo.id, photo);
  }
  return photos;
}
