import type { Diagnostic, Group, Hit, Results, Search } from "../engine/protocol.ts";
import type { Arrival } from "../intake/intake.ts";
import type { Library } from "../library/library.ts";
import { monthName } from "../views/text.ts";
import type { Section } from "./layout.ts";

/** What the grid shows: the answer to a search, the latest batch, or the library. Its lists run in step. */
export interface Listing {
  /** A file that waits for its labels has an empty id. */
  ids: string[];
  aspects: number[];
  sections: Section[];
  hits?: Hit[];
  arrivals?: readonly Arrival[];
  folders?: Group[];
  search?: Search;
  results?: Results;
  diagnostic?: Diagnostic;
}

export async function listResults(library: Library, search: Search, limit: number): Promise<Listing> {
  const results = await library.ask("search", { ...search, limit });
  if ("diagnostic" in results) return { ids: [], aspects: [], sections: [], search, ...results };
  const { hits } = results;
  const [ids, aspects] = [hits.map((hit) => hit.id), hits.map((hit) => hit.aspect)];
  return { ids, aspects, sections: [{ photos: hits.length }], hits, search, results };
}

/** A file's shape is not known before it is read, so all get the same, and nothing moves when their labels come. */
export function listArrivals(arrivals: readonly Arrival[]): Listing {
  const ids = arrivals.map((arrival) => arrival.id ?? "");
  return { ids, aspects: ids.map(() => 4 / 3), sections: [{ photos: ids.length }], arrivals };
}

/** A month of fewer photos shares its heading with the next, so that a sparse library is not all headings. */
const fewest = 12;

export async function listLibrary(library: Library, folder: string, month: string): Promise<Listing> {
  const { ids, aspects, months, folders } = await library.ask("browse", { folder, month });
  const runs: Group[][] = [];
  const sum = (run: Group[]) => run.reduce((photos, group) => photos + group.photos, 0);
  for (const group of months) {
    const run = runs.at(-1);
    if (run && sum(run) < fewest && group.photos < fewest && group.key !== "undated") run.push(group);
    else runs.push([group]);
  }
  const titled = !(months.length === 1 && (months[0]?.key === "undated" || months[0]?.key === month));
  const titleOf = (run: Group[]) =>
    [...new Set([run.at(-1), run[0]])].map((end) => monthName(end?.key ?? "")).join(" – ");
  const sections = runs.map((run) => ({ title: titled ? titleOf(run) : undefined, photos: sum(run) }));
  return { ids, aspects, sections, folders };
}
