import type { IDBPTransaction } from "idb";
import type { Analysis, Identity } from "../analysis/analyst.worker.ts";
import type { Change, Opaque, Photo } from "../engine/protocol.ts";
import type { Database, Schema, StoredPhoto } from "./database.ts";

/** The library in IndexedDB. Each write is one transaction. Callers hold the library's lock. */
export class Store {
  constructor(private readonly database: Database) {}

  photo(id: string): Promise<StoredPhoto | undefined> {
    return this.database.get("photos", id);
  }

  thumbnail(id: string): Promise<Blob | undefined> {
    return this.database.get("thumbnails", id);
  }

  vocabulary(): Promise<Opaque | undefined> {
    return this.database.get("library", "vocabulary");
  }

  /** Some of the photos changed after a revision, oldest change first. */
  async changes(since: number, limit: number): Promise<{ photos: Photo[]; revision: number }> {
    const transaction = this.database.transaction(["photos", "records"]);
    const byRevision = transaction.objectStore("photos").index("revision");
    const rows = await byRevision.getAll(IDBKeyRange.lowerBound(since, true), limit);
    const photos = await Promise.all(
      rows.map(async ({ id, paths, facts, edits }) => {
        const record = await transaction.objectStore("records").get(id);
        return {
          id,
          paths,
          facts,
          edits,
          record: btoa(Array.from(record ?? [], (byte) => String.fromCharCode(byte)).join("")),
        };
      }),
    );
    return { photos, revision: rows.at(-1)?.revision ?? since };
  }

  /** Stores a photo under one more path, with a new analysis if it has one. Its edits stay. */
  async put({ id, facts }: Identity, path: string, analysis?: Analysis): Promise<void> {
    const before = await this.photo(id);
    if (!analysis && before?.paths.includes(path)) return;
    const paths = [...new Set([...(before?.paths ?? []), path])];
    const row = { id, paths, facts, edits: before?.edits ?? [], model: analysis?.model ?? before?.model ?? "" };
    await this.write([row], (transaction) =>
      analysis
        ? [
            transaction.objectStore("records").put(
              Uint8Array.from(atob(analysis.record), (character) => character.charCodeAt(0)),
              id,
            ),
            transaction.objectStore("thumbnails").put(analysis.thumbnail, id),
          ]
        : [],
    );
  }

  async remove(id: string): Promise<void> {
    await this.write([{ id, paths: [], facts: {}, edits: [], model: "" }], (transaction) => [
      transaction.objectStore("records").delete(id),
      transaction.objectStore("thumbnails").delete(id),
    ]);
  }

  async save({ edits, vocabulary }: Change): Promise<void> {
    const rows: Row[] = [];
    for (const [id, all] of Object.entries(edits)) {
      const before = await this.photo(id);
      if (before) rows.push({ ...before, edits: all });
    }
    await this.write(
      rows,
      (transaction) => [transaction.objectStore("library").put(vocabulary, "vocabulary")],
      "strict",
    );
  }

  private async write(
    rows: Row[],
    more: (transaction: Writing) => Promise<unknown>[],
    durability: IDBTransactionDurability = "default",
  ) {
    const latest = await this.database.transaction("photos").store.index("revision").openKeyCursor(null, "prev");
    let revision = latest?.key ?? 0;
    const transaction = this.database.transaction(stores, "readwrite", { durability });
    try {
      await Promise.all([
        transaction.done,
        ...rows.map((row) => transaction.objectStore("photos").put({ ...row, revision: ++revision })),
        ...more(transaction),
      ]);
    } catch (thrown) {
      const full = (transaction.error ?? (thrown as Error)).name === "QuotaExceededError";
      throw full ? new Error("not saved: the browser's storage for this site is full") : thrown;
    }
  }
}

const stores = ["photos", "records", "thumbnails", "library"] as const;
type Row = Omit<StoredPhoto, "revision">;
type Writing = IDBPTransaction<Schema, typeof stores, "readwrite">;
