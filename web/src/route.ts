import { signal } from "@preact/signals";
import type { Area, Example } from "./engine/protocol.ts";

/** What the page shows. It lives in the address's fragment, which no server ever sees. */
export interface Route {
  /** The id of one of the pages, or empty for the photos. */
  page: string;
  query: string;
  examples: Example[];
  sketch: Area[];
  /** The folder and the month (2019-07, or a year, or "undated") being browsed. A search sets them aside. */
  folder: string;
  month: string;
  /** The id of the open photo. */
  photo: string;
}

/** Every photo, with no search and no page. */
export const home: Route = { page: "", query: "", examples: [], sketch: [], folder: "", month: "", photo: "" };

const fragment = () => new URLSearchParams(location.hash.slice(1));

/** The engine checks what a list holds. One that is unchanged stays the same object, so that nothing asks again. */
function list<Item>(text: string | null, before: Item[]): Item[] {
  if ((text ?? "[]") === JSON.stringify(before)) return before;
  try {
    const value = JSON.parse(text ?? "[]");
    return Array.isArray(value) ? value.filter((item) => item && typeof item === "object") : [];
  } catch {
    return [];
  }
}

function read(before: Route): Route {
  const fields = fragment();
  const text = (name: string) => fields.get(name) ?? "";
  return {
    page: text("page"),
    query: text("q"),
    examples: list(fields.get("like"), before.examples),
    sketch: list(fields.get("sketch"), before.sketch),
    folder: text("folder"),
    month: text("month"),
    photo: text("photo"),
  };
}

export function addressOf({ page, query, examples, sketch, folder, month, photo }: Route): string {
  const json = (items: unknown[]) => (items.length > 0 ? JSON.stringify(items) : "");
  const all = { page, q: query, like: json(examples), sketch: json(sketch), folder, month, photo };
  const fields = new URLSearchParams(Object.entries(all).filter(([, value]) => value));
  return location.pathname + location.search + (fields.size > 0 ? `#${fields}` : "");
}

const current = signal(read(home));
addEventListener("popstate", () => {
  // Pasting a restarted host's address changes only the fragment, which loads no page.
  if (fragment().has("token")) location.reload();
  current.value = read(current.value);
});

export const route: { readonly value: Route } = current;

export const isSearch = ({ query, examples, sketch }: Route) =>
  query.trim() !== "" || examples.length + sketch.length > 0;

/** Where a route is, for the history: refining a search or stepping through photos is no new place. */
const place = (at: Route) => JSON.stringify([at.page, at.folder, at.month, isSearch(at)]);

/** Changes the route. A new place, or opening a photo, adds to the history, so that Back leaves it. */
export function go(change: Partial<Route>): void {
  const before = current.value;
  const next = { ...before, ...change };
  if (next.photo && !before.photo) history.pushState("opened", "", addressOf(next));
  else if (place(next) !== place(before)) history.pushState(null, "", addressOf(next));
  else history.replaceState(next.photo ? history.state : null, "", addressOf(next));
  current.value = next;
}

export function closePhoto(): void {
  if (history.state === "opened") history.back();
  else go({ photo: "" });
}

/** Takes the host's token out of the address, and keeps it for this origin's later visits and tabs. */
export function claimToken(): string {
  const given = fragment().get("token");
  if (given) {
    localStorage.setItem("descry-token", given);
    go({});
  }
  return localStorage.getItem("descry-token") ?? "";
}
