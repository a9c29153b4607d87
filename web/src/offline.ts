/** Has the service worker keep the app, so that it opens without a connection. */
export function keepOffline(): void {
  if (import.meta.env.PROD) navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

/** Keeps one more of the site's files. A worker may have fetched it before the service worker could see. */
export async function keepAlso(address: string): Promise<void> {
  (await navigator.serviceWorker?.ready)?.active?.postMessage(new URL(address, location.href).href);
}
