import type { Given } from "../intake/files.ts";
import type { BrowserLibrary } from "../library/browser.ts";
import { filesOf } from "../library/database.ts";

/** Only spares loading the reader where there is nothing to read. It decides what a file is. */
export const mayBeText = (path: string) => /\.(x?html?|xmp|txt|caption|json)$/i.test(path);

/** Gathers the pages and sidecars among the files that are given, to read once their photos are in the library. */
export class Texts {
  /** They are kept for the visit, since a page may be given before its images. */
  private readonly files = new Map<string, File>();

  constructor(private readonly library: BrowserLibrary) {}

  note(given: Given[]): void {
    for (const item of given) if ("file" in item && mayBeText(item.path)) this.files.set(item.path, item.file);
  }

  /**
   * Takes the folders that were listed whole, and whether anything is new.
   * It takes pages and sidecars out of the failures, by path, unless they cannot be read.
   */
  async read(listed: [number, Set<string>][], changed: boolean, failures: Map<string, string>): Promise<void> {
    const { database } = this.library;
    const gone: [number, string][] = [];
    for (const [folder, present] of listed) {
      const seen = await database.getAllKeys("files", filesOf(folder));
      gone.push(...seen.filter(([, path]) => mayBeText(path) && !present.has(path)));
    }
    for (const [, path] of gone) this.files.delete(path);
    if (gone.length === 0 && (!changed || this.files.size === 0)) return;

    const ids = new Map<string, string>();
    for (const { path, id } of await database.getAll("files")) if (id) ids.set(path, id);
    const { readText } = await import("./reader.ts");
    const paths = gone.map(([, path]) => path);
    await readText(this.library, this.files, ids, paths, failures);
    for (const key of gone) await database.delete("files", key);
  }
}
