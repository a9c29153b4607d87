import { signal } from "@preact/signals";

/** The ids of the photos that are ticked. */
export const selection = signal<ReadonlySet<string>>(new Set());

let anchor = "";

export function select(ids: Iterable<string>): void {
  selection.value = new Set(ids);
}

/** Ticks or clears a photo. With range, it ticks all of a listing from the last one ticked to this. */
export function toggle(id: string, ids: readonly string[], range: boolean): void {
  const next = new Set(selection.value);
  const [from, to] = [ids.indexOf(anchor), ids.indexOf(id)];
  if (range && next.size > 0 && from >= 0) {
    for (const other of ids.slice(Math.min(from, to), Math.max(from, to) + 1)) if (other) next.add(other);
  } else if (!next.delete(id)) next.add(id);
  anchor = id;
  selection.value = next;
}
