import { signal } from "@preact/signals";

/** A region that does, or does not, show the concept about to be taught. */
export interface Mark {
  id: string;
  region: number;
  shows: boolean;
}

export const marks = signal<readonly Mark[]>([]);

export function markOf(id: string, region: number): Mark | undefined {
  return marks.value.find((other) => other.id === id && other.region === region);
}

/** Marks a region. Marking it the same way again clears it. */
export function mark(next: Mark): void {
  const before = markOf(next.id, next.region);
  const rest = marks.value.filter((other) => other !== before);
  marks.value = before?.shows === next.shows ? rest : [...rest, next];
}

/** Drops a photo's marks, as when its regions are numbered anew. */
export function unmark(id: string): void {
  marks.value = marks.value.filter((other) => other.id !== id);
}
