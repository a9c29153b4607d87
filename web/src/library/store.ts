import type { IDBPTransaction } from "idb";
import type { Backing } from "../engine/backing.ts";
import type { Opaque } from "../engine/protocol.ts";
import type { Database, Schema, Sighting, StoredPhoto } from "./database.ts";

const stores = ["photos", "records", "thumbnails", "files", "library"] as const;
type Writing = IDBPTransaction<Schema, typeof stores, "readwrite">;
export type Row = Omit<StoredPhoto, "revision" | "path" | "edited">;

/** A photo's row, with whatever else of it is new. */
export interface Update {
  row: Row;
  record?: Uint8Array;
  thumbnail?: Blob;
}

/** The library in IndexedDB. Each write is one transaction. Writers hold the library's lock. */
export class Store implements Backing {
  /** Counting takes a pass over the library, so it is done once a revision. */
  private counted = { revision: -1, total: 0 };

  constructor(readonly database: Database) {}

  async row(id: string): Promise<StoredPhoto | undefined> {
    const row = await this.database.get("photos", id);
    return row?.model ? row : undefined;
  }

  async photo(id: string) {
    const transaction = this.database.transaction(["photos", "records"]);
    const [row, record] = await Promise.all([
      transaction.objectStore("photos").get(id),
      transaction.objectStore("records").get(id),
    ]);
    return row?.model ? { row, record } : undefined;
  }

  async page(offset: number, limit: number) {
    const revision = await this.revision();
    if (revision !== this.counted.revision) {
      this.counted = { revision, total: await this.database.countFromIndex("photos", "path") };
    }
    const end = Math.min(offset + limit, this.counted.total);
    const ids = end > offset ? await this.database.getAllKeysFromIndex("photos", "path", null, end) : [];
    return { ids: ids.slice(offset), total: this.counted.total };
  }

  edited() {
    return this.database.getAllKeysFromIndex("photos", "edited");
  }

  async changes(since: number) {
    const revision = await this.revision();
    const later = revision > since && IDBKeyRange.bound(since, revision, true);
    return { ids: later ? await this.database.getAllKeysFromIndex("photos", "revision", later) : [], revision };
  }

  async putEdits(id: string, edits: Opaque[]) {
    const row = await this.row(id);
    if (row) await this.put([{ row: { ...row, edits } }], [], "strict");
  }

  async vocabulary(): Promise<Opaque> {
    return (await this.database.get("library", "vocabulary")) ?? {};
  }

  putVocabulary(vocabulary: Opaque) {
    return this.keep("vocabulary", vocabulary);
  }

  async plugins() {
    return ((await this.database.get("library", "plugins")) ?? []) as Opaque[];
  }

  keep(key: Schema["library"]["key"], value: Opaque): Promise<void> {
    return this.write("strict", (transaction) => [transaction.objectStore("library").put(value, key)]);
  }

  async put(updates: Update[], files: Sighting[] = [], durability: IDBTransactionDurability = "default") {
    let revision = await this.revision();
    await this.write(durability, (transaction) => [
      ...updates.flatMap(({ row, record, thumbnail }) => [
        transaction.objectStore("photos").put({
          ...row,
          path: row.paths[0],
          edited: row.edits.length > 0 ? 1 : undefined,
          revision: ++revision,
        }),
        record && transaction.objectStore("records").put(record, row.id),
        thumbnail && transaction.objectStore("thumbnails").put(thumbnail, row.id),
        !row.model && transaction.objectStore("records").delete(row.id),
        !row.model && transaction.objectStore("thumbnails").delete(row.id),
      ]),
      ...files.map((file) => transaction.objectStore("files").put(file)),
    ]);
  }

  remove(ids: string[]): Promise<void> {
    return this.put(ids.map((id) => ({ row: { id, paths: [], facts: {}, edits: [], model: "" } })));
  }

  private async revision(): Promise<number> {
    return (await this.database.transaction("photos").store.index("revision").openKeyCursor(null, "prev"))?.key ?? 0;
  }

  private async write(durability: IDBTransactionDurability, requests: (transaction: Writing) => unknown[]) {
    const transaction = this.database.transaction(stores, "readwrite", { durability });
    async function request() {
      try {
        return Promise.all(requests(transaction));
      } catch (thrown) {
        // The requests made so far would otherwise be committed.
        transaction.abort();
        throw thrown;
      }
    }
    try {
      await Promise.all([request(), transaction.done]);
    } catch (thrown) {
      const full = (transaction.error ?? (thrown as Error)).name === "QuotaExceededError";
      throw full ? new StorageFull("not saved: the browser's storage for this site is full") : thrown;
    }
  }
}

export class StorageFull extends Error {
  override name = "StorageFull";
}
