import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Opaque } from "../engine/protocol.ts";
import type { FolderHandle } from "../intake/handles.ts";
import type { Passage } from "../pagetext/protocol.ts";

/** A photo's row. It is small, so an edit rewrites little. A removed photo leaves a row with no model. */
export interface StoredPhoto {
  id: string;
  paths: string[];
  facts: Opaque;
  edits: Opaque[];
  /** The model that made its record. */
  model: string;
  /** What plugins' detectors made of that record, by plugin. */
  findings?: Record<string, Opaque>;
  /** What pages and sidecars say of it. */
  text?: Passage[];
  /** Its paths came from a backup. The first file that is found to hold it replaces them. */
  unseen?: boolean;
  /** These two are for the indexes: its first path, and 1 if it has edits. */
  path?: string;
  edited?: 1;
  /** The library's revision when the photo last changed, by which other tabs catch up. */
  revision: number;
}

/** A file as it stands. One whose stamp is unchanged is not read again. */
export interface Stamp {
  /** The key of the followed folder that holds it. */
  folder: number;
  path: string;
  size: number;
  modified: number;
}

/** The folder of a file that was given without one that can be followed. */
export const noFolder = 0;

export const filesOf = (folder: number) => IDBKeyRange.bound([folder], [folder, []]);

/** A file, and the id of the photo that it held: empty if it held none. */
export interface Sighting extends Stamp {
  id: string;
}

export interface Schema extends DBSchema {
  photos: { key: string; value: StoredPhoto; indexes: { revision: number; path: string; edited: 1 } };
  /** The engine's encoded records, by photo id. They carry their own version. */
  records: { key: string; value: Uint8Array };
  thumbnails: { key: string; value: Blob };
  files: { key: [folder: number, path: string]; value: Sighting };
  folders: { key: number; value: FolderHandle };
  /** The index is a Blob, and only a cache. */
  library: { key: "vocabulary" | "plugins" | "index"; value: Opaque };
}

export type Database = IDBPDatabase<Schema>;

/** Each step takes a library one version further. Add steps, and never change one. */
const migrations: ((database: Database) => void)[] = [
  (database) => {
    const photos = database.createObjectStore("photos", { keyPath: "id" });
    photos.createIndex("revision", "revision", { unique: true });
    photos.createIndex("path", "path");
    photos.createIndex("edited", "edited");
    database.createObjectStore("files", { keyPath: ["folder", "path"] });
    database.createObjectStore("folders", { autoIncrement: true });
    database.createObjectStore("records");
    database.createObjectStore("thumbnails");
    database.createObjectStore("library");
  },
];

export async function openDatabase(onOutdated?: () => void): Promise<Database> {
  try {
    const database: Database = await openDB<Schema>("descry", migrations.length, {
      upgrade(upgrading, from) {
        for (const migrate of migrations.slice(from)) migrate(upgrading);
      },
      // A newer release in another tab cannot upgrade the library while this one holds it.
      blocking() {
        database.close();
        onOutdated?.();
      },
    });
    return database;
  } catch (thrown) {
    if (thrown instanceof DOMException && thrown.name === "VersionError") {
      throw new Error("the library in this browser was saved by a newer Descry, and has been left as it is");
    }
    throw thrown;
  }
}

export async function holdsPhotos(database: Database): Promise<boolean> {
  return (await database.getKeyFromIndex("photos", "path", IDBKeyRange.lowerBound(""))) !== undefined;
}
