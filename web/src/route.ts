import { signal } from "@preact/signals";

/** What the page shows. It lives in the address's fragment, which no server ever sees. */
export interface Route {
  query: string;
  /** The id of the open photo. */
  photo: string;
}

const fragment = () => new URLSearchParams(location.hash.slice(1));
const read = (): Route => ({ query: fragment().get("q") ?? "", photo: fragment().get("photo") ?? "" });

const current = signal(read());
addEventListener("popstate", () => {
  // Pasting a restarted host's address changes only the fragment, which loads no page.
  if (fragment().has("token")) location.reload();
  current.value = read();
});

export const route: { readonly value: Route } = current;

/** Changes the route. Only opening a photo adds to the history, so that Back closes it. */
export function go(change: Partial<Route>): void {
  const next = { ...current.value, ...change };
  const fields = new URLSearchParams(Object.entries({ q: next.query, photo: next.photo }).filter(([, value]) => value));
  const address = location.pathname + location.search + (fields.size > 0 ? `#${fields}` : "");
  if (next.photo && !current.value.photo) history.pushState("opened", "", address);
  else history.replaceState(next.photo ? history.state : null, "", address);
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
