import type { Diagnostic, Hit, Results, Summary } from "../engine/protocol.ts";
import type { Arrival } from "../intake/intake.ts";
import { firstPhotos, type Library, photosById } from "../library/library.ts";

/** One place in the grid: a labelled photo, a file that waits for its labels, or one that just got them. */
export interface Entry {
  key: string;
  photo?: Summary;
  arrival?: Arrival;
  hit?: Hit;
}

/** What the grid shows: the answer to a query, the latest batch, or the whole library. */
export interface Listing {
  query: string;
  entries: Entry[];
  more: boolean;
  results?: Results;
  diagnostic?: Diagnostic;
}

export async function listResults(library: Library, query: string, limit: number): Promise<Listing> {
  const reply = await library.ask("search", { query, limit, explain: true });
  if ("diagnostic" in reply) return { query, entries: [], more: false, diagnostic: reply.diagnostic };
  const photos = await photosById(
    library,
    reply.hits.map((hit) => hit.id),
  );
  const entries = reply.hits.map((hit) => ({ key: hit.id, photo: photos.get(hit.id), hit }));
  return { query, entries: entries.filter((entry) => entry.photo), more: reply.more ?? false, results: reply };
}

export async function listArrivals(library: Library, arrivals: readonly Arrival[], limit: number): Promise<Listing> {
  const shown = arrivals.slice(0, limit);
  const photos = await photosById(
    library,
    shown.flatMap((arrival) => arrival.id ?? []),
  );
  const entries = shown.map((arrival) => ({
    key: `file ${arrival.key}`,
    photo: photos.get(arrival.id ?? ""),
    arrival,
  }));
  return {
    query: "",
    entries: entries.filter((entry) => entry.photo || !entry.arrival.id),
    more: arrivals.length > limit,
  };
}

export async function listLibrary(library: Library, limit: number): Promise<Listing> {
  const photos = await firstPhotos(library, limit + 1);
  const entries = photos.slice(0, limit).map((photo) => ({ key: photo.id, photo }));
  return { query: "", entries, more: photos.length > limit };
}
