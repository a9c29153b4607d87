import { sha256 } from "../sha256.ts";
import type { ModelFile } from "../site.ts";
import { counting } from "../streams.ts";

const cacheName = "descry-model";

/** Returns the site's model, checked against its digest. It is downloaded once, and then kept. */
export async function fetchModel(model: ModelFile, onProgress: (share: number) => void): Promise<Blob> {
  const key = new URL(`${model.path}?sha256=${model.sha256}`, location.href);
  const isWhole = async (blob: Blob) => (await sha256(await blob.arrayBuffer())) === model.sha256;

  // Keeping the model only saves a download, so a browser that refuses to keep it is no failure.
  const kept = await caches.match(key, { cacheName }).catch(() => undefined);
  const keptBlob = await kept?.blob();
  if (keptBlob && (await isWhole(keptBlob))) return keptBlob;

  const blob = await download(key, (received) => onProgress(received / model.bytes));
  if (!(await isWhole(blob))) throw new Error("the model file on this site is corrupt");
  await replaceKept(key, blob).catch(() => undefined);
  return blob;
}

async function download(address: URL, onProgress: (bytes: number) => void): Promise<Blob> {
  const response = await fetch(address, { cache: "no-store" }).catch(() => {
    throw new Error("the model could not be downloaded");
  });
  if (!response.ok || !response.body) {
    throw new Error(`the model is missing from this site (HTTP ${response.status})`);
  }
  return new Response(counting(response.body, onProgress)).blob();
}

async function replaceKept(key: URL, blob: Blob): Promise<void> {
  await caches.delete(cacheName);
  await (await caches.open(cacheName)).put(key, new Response(blob));
}
