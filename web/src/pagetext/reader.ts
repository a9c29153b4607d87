import pagetext from "../../generated/pagetext.wasm?url";
import { callerOf } from "../engine/tools.ts";
import { messageOf } from "../errors.ts";
import type { BrowserLibrary } from "../library/browser.ts";
import type { Passage } from "./protocol.ts";

const call = callerOf(pagetext);

/** One byte over the module's limit is enough for it to refuse a file. */
const mostBytes = 2 ** 24 + 1;

/** Stores what some files say of the photos at some paths, in place of what they and the files now gone said before. */
export async function readText(
  library: BrowserLibrary,
  files: Map<string, File>,
  ids: Map<string, string>,
  gone: string[],
  failures: Map<string, string>,
): Promise<void> {
  const request = { files: [...files.keys()], photos: [...ids.keys()] };
  const plan = (await call<Record<string, string[]>>("plan", request)).reply;
  const [said, replaced] = [new Map<string, Passage[]>(), new Set(gone)];
  for (const [file, photos] of Object.entries(plan)) {
    try {
      const content = new Uint8Array(await (files.get(file) as File).slice(0, mostBytes).arrayBuffer());
      const { reply } = await call<Record<string, Passage[]>>("read", { file, photos }, [content]);
      for (const [path, passages] of Object.entries(reply)) {
        const id = ids.get(path);
        if (id) said.set(id, [...(said.get(id) ?? []), ...passages]);
      }
      replaced.add(file);
      failures.delete(file);
    } catch (thrown) {
      failures.set(file, messageOf(thrown));
    }
  }
  await library.change((api) => api.putText(said, replaced));
}
