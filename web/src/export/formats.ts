import { downloadZip } from "client-zip";
import type { Summary } from "../engine/protocol.ts";
import type { Library } from "../library/library.ts";
import { fileName } from "../views/text.ts";

export interface Exported extends Summary {
  score?: number;
}

/** A spreadsheet would run a cell that starts like a formula, so that one gets an apostrophe. */
const cell = (value: string | number = "") =>
  typeof value === "number" ? value : `"${value.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;

export function asCSV(photos: Exported[]): Blob {
  const rows = photos.map(({ path, score, taken, width, height, names, id }) =>
    [path, score, taken, width, height, names.join(" "), id].map(cell).join(),
  );
  // The byte order mark tells spreadsheets that this is UTF-8.
  return new Blob(["\ufeff", ["path,score,taken,width,height,labels,id", ...rows, ""].join("\r\n")], {
    type: "text/csv",
  });
}

export function asJSONLines(photos: Exported[]): Blob {
  const lines = photos.map(
    ({ path, score, taken, width, height, names, id }) =>
      `${JSON.stringify({ path, score, taken, width, height, labels: names, id })}\n`,
  );
  return new Blob(lines, { type: "application/jsonl" });
}

/** A photo's original if it is at hand, and otherwise the best picture there is, under a name that says so. */
export async function bestFile(library: Library, { id, path }: { id: string; path: string }) {
  const name = fileName(path).replace(/[\p{Cc}<>:"|?*]|^\.+/gu, "_");
  const original = await library.original(id);
  if (original) return { name, input: original, reduced: false };
  const input = (await library.preview(id)) ?? (await library.thumbnail(id)) ?? new Blob();
  return { name: `${name.replace(/\.[^.]*$/, "")} (reduced).jpg`, input, reduced: true };
}

export async function asZip(library: Library, photos: Exported[], onProgress: (done: number) => void) {
  const taken = new Set<string>();
  let reduced = 0;
  async function* files() {
    for (const [i, photo] of photos.entries()) {
      const file = await bestFile(library, photo);
      const name = taken.has(file.name.toLowerCase()) ? `${photo.id.slice(0, 8)} ${file.name}` : file.name;
      taken.add(name.toLowerCase());
      if (file.reduced) reduced++;
      yield { name, input: file.input };
      onProgress(i + 1);
    }
  }
  const zip = await downloadZip(files()).blob();
  return { zip, reduced };
}
