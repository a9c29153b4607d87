import { copyFileSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { descry, newFolder } from "./descry.ts";

/** Copies photos into the folders of a new one named Album, and returns its path. */
export function makeAlbum(folders: Record<string, string[]>): string {
  const album = join(newFolder(), "Album");
  for (const [name, photos] of Object.entries(folders)) {
    mkdirSync(join(album, name), { recursive: true });
    for (const photo of photos) copyFileSync(photo, join(album, name, basename(photo)));
  }
  return album;
}

/** Indexes photos on the host, which is quicker than a browser, and returns the library's path. */
export function indexOnHost(...paths: string[]): string {
  const library = join(newFolder(), "library");
  descry(["index", ...paths, "--library", library, "--recogniser", "classic"]);
  return library;
}

export function backUpOnHost(library: string): string {
  const backup = join(newFolder(), "host.descry");
  descry(["backup", backup, "--library", library]);
  return backup;
}
