import matching from "../../generated/matching.wasm?url";
import { callerOf } from "../engine/tools.ts";
import { saveFile } from "../export/save.ts";
import type { Library } from "../library/library.ts";
import type { Instance, Link, Listing, Options, Report } from "./protocol.ts";

/** A vocabulary of the library's own, or one in annotation files. */
export interface Choice {
  kind: string;
  name: string;
  files: File[];
}

const call = callerOf(matching);

const pageSize = 500;

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer());

async function allPhotos(library: Library): Promise<Instance[]> {
  const photos: Instance[] = [];
  for (let offset = 0, total = 1; offset < total; offset += pageSize) {
    const page = await library.ask("instances", { offset, limit: pageSize });
    photos.push(...page.photos);
    total = page.total;
  }
  return photos;
}

async function recordsOf(library: Library, listings: Listing[]) {
  const ids = [...new Set(listings.flatMap(({ source }) => source.instances?.map(({ id }) => id) ?? []))];
  const records: Record<string, string | undefined> = {};
  for (let start = 0; start < ids.length; start += pageSize) {
    const page = await library.ask("instances", { ids: ids.slice(start, start + pageSize) });
    for (const { id, record } of page.photos) records[id] = record;
  }
  return records;
}

export interface Outcome {
  report: Report;
  listings: Listing[];
}

export async function compare(library: Library, choices: Choice[], options: Options): Promise<Outcome> {
  const photos = await allPhotos(library);
  const listings: Listing[] = [];
  for (const { kind, name, files } of choices) {
    const request = { kind, name, photos, files: files.map((file) => file.name) };
    listings.push((await call<Listing>("list", request, await Promise.all(files.map(bytesOf)))).reply);
  }
  const request = {
    sources: listings.map(({ source }) => source),
    records: await recordsOf(library, listings),
    options,
  };
  return { report: (await call<Report>("compare", request)).reply, listings };
}

export async function readLinks(file: File): Promise<Link[]> {
  return (await call<Link[]>("read", {}, [await bytesOf(file)])).reply;
}

export async function download(method: "write" | "merge", request: object, name: string): Promise<void> {
  const { buffers } = await call(method, request);
  saveFile(new Blob(buffers as BlobPart[]), name);
}
