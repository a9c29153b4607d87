import { signal } from "@preact/signals";
import type { BrowserLibrary } from "../library/browser.ts";

/** A package that is published beside the app. */
export interface BundledPlugin {
  name: string;
  path: string;
  sha256: string;
}

/** How many photos the detectors have yet to see, and what has gone wrong. */
export const activity = signal<{ left: number; notices: string[] }>({ left: 0, notices: [] });

/** Loads the code that runs plugins, but only for a library or a site that has some. */
export async function startPlugins(library: BrowserLibrary, bundled: BundledPlugin[] = []): Promise<void> {
  const installed = (await library.database.get("library", "plugins")) as unknown[] | undefined;
  if (installed?.length || bundled.length > 0) await (await import("./plugins.ts")).pluginsOf(library).takeUp(bundled);
}
