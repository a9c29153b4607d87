import type { Store, Update } from "../library/store.ts";
import type { Passage } from "./protocol.ts";

/** Puts what is now said of each photo, by id, in place of all that some files said before. */
export async function putText(store: Store, said: Map<string, Passage[]>, replaced: Set<string>): Promise<void> {
  const updates: Update[] = [];
  for (const row of await store.database.getAll("photos")) {
    const before = row.text ?? [];
    const text = [...before.filter(({ from = "" }) => !replaced.has(from)), ...(said.get(row.id) ?? [])];
    if (row.model && JSON.stringify(text) !== JSON.stringify(before)) updates.push({ row: { ...row, text } });
  }
  await store.put(updates);
}
