import { type DBSchema, type IDBPDatabase, openDB } from "idb";

interface Schema extends DBSchema {
  /** Each plugin's module or model, by the SHA-256 of its package. */
  files: { key: string; value: Blob };
  /** The site's packages that have been installed once. One that the user then removes stays away. */
  offered: { key: string; value: true };
}

/** Holds what the library needs to run plugins, but not to be searched or backed up. */
export type Shelf = IDBPDatabase<Schema>;

export function openShelf(): Promise<Shelf> {
  return openDB<Schema>("descry-plugins", 1, {
    upgrade(shelf) {
      shelf.createObjectStore("files");
      shelf.createObjectStore("offered");
    },
  });
}
