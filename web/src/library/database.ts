import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Opaque } from "../engine/protocol.ts";

/** A photo's row. It is small, so an edit rewrites little. A removed photo leaves a row with no paths. */
export interface StoredPhoto {
  id: string;
  paths: string[];
  facts: Opaque;
  edits: Opaque[];
  /** The model that made its record. */
  model: string;
  /** The library's revision when the photo last changed, by which other tabs catch up. */
  revision: number;
}

export interface Schema extends DBSchema {
  photos: { key: string; value: StoredPhoto; indexes: { revision: number } };
  /** The engine's encoded records, by photo id. They carry their own version. */
  records: { key: string; value: Uint8Array };
  thumbnails: { key: string; value: Blob };
  library: { key: "vocabulary"; value: Opaque };
}

export type Database = IDBPDatabase<Schema>;

/** Each step takes a library one version further. Add steps, and never change one. */
const migrations: ((database: Database) => void)[] = [
  (database) => {
    database.createObjectStore("photos", { keyPath: "id" }).createIndex("revision", "revision", { unique: true });
    database.createObjectStore("records");
    database.createObjectStore("thumbnails");
    database.createObjectStore("library");
  },
];

export async function openDatabase(): Promise<Database> {
  try {
    const database: Database = await openDB<Schema>("descry", migrations.length, {
      upgrade(upgrading, from) {
        for (const migrate of migrations.slice(from)) migrate(upgrading);
      },
      // A newer release in another tab cannot upgrade the library while this one holds it.
      blocking: () => database.close(),
    });
    return database;
  } catch (thrown) {
    if (thrown instanceof DOMException && thrown.name === "VersionError") {
      throw new Error("the library in this browser was saved by a newer Descry, and has been left as it is");
    }
    throw thrown;
  }
}

export async function holdsPhotos(): Promise<boolean> {
  const database = await openDatabase();
  return (await database.count("records").finally(() => database.close())) > 0;
}
