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
  /** Forgets a photo and its edits. The host's library has no such thing: it follows its folder. */
  remove?(id: string): Promise<void>;
  /** The cause for each stored photo that cannot be shown. */
  damage?(): Promise<string[]>;
}

/** The most photos that the engine lists at once. */
const maxPage = 1000;

async function inPages(count: number, list: (start: number, end: number) => Promise<Reply<"list">>) {
  const photos: Summary[] = [];
  for (let start = 0; start < count; start += maxPage) {
    photos.push(...(await list(start, Math.min(start + maxPage, count))).photos);
  }
  return photos;
}

export function firstPhotos(library: Library, count: number): Promise<Summary[]> {
  return inPages(count, (offset, end) => library.ask("list", { offset, limit: end - offset }));
}

export async function photosById(library: Library, ids: string[]): Promise<Map<string, Summary>> {
  const photos = await inPages(ids.length, (start, end) => library.ask("list", { ids: ids.slice(start, end) }));
  return new Map(photos.map((photo) => [photo.id, photo]));
}
