import type { BundledPlugin } from "./plugins/start.ts";

/** The deep recogniser's backbone, as published beside the app. */
export interface ModelFile {
  path: string;
  sha256: string;
  bytes: number;
}

/** What `descry site` and `descry serve` say about this copy of the app. */
export interface Site {
  model?: ModelFile;
  plugins?: BundledPlugin[];
  /** Where the host's library answers. Without it or a gallery, the library lives in the browser. */
  api?: string;
  /** Where a published gallery lies, and what it is called. */
  gallery?: string;
  title?: string;
}

export async function loadSite(): Promise<Site> {
  const response = await fetch("site.json", { cache: "no-cache" });
  if (!response.ok) throw new Error(`site.json could not be loaded (HTTP ${response.status})`);
  return response.json();
}
