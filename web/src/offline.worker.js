// The service worker. The build puts RELEASE, CORE and LARGE before this text: see build/offline.ts.
// The page and site.json come from the network while there is one, so a visit always starts the newest release.
// All else has a digest in its name, and never changes.

const prefix = `descry-app ${self.registration.scope} `;
const own = prefix + RELEASE;
const here = (path) => new URL(path, self.registration.scope).href;
const changing = ["./", "site.json", "icon.svg"].map(here);
const lasting = new Set([...CORE, ...LARGE].map(here));
/** On a network slower than this, the kept release starts instead. */
const patienceMilliseconds = 4000;

// Hosts vary on headers such as Origin, which a script's request has and the first fetch did not.
const find = (address, cacheName) => caches.match(address, { cacheName, ignoreVary: true });

async function keep(address) {
  if (await find(address, own)) return;
  const response = (lasting.has(address) && (await find(address))) || (await fetchFresh(address));
  if (!response.ok) throw new Error(`${address}: HTTP ${response.status}`);
  await (await caches.open(own)).put(address, response);
}

const fetchFresh = (address) => fetch(address, { cache: lasting.has(address) ? "default" : "no-cache" });

async function install() {
  await Promise.all([...changing, ...CORE.map(here)].map(keep));
  // Whoever has the model needs its runtime in this release too.
  const runtime = LARGE.filter((path) => path.startsWith("analysis/"));
  if (await caches.has("descry-model")) await Promise.all(runtime.map(here).map(keep));
  await self.skipWaiting();
}

/** The release before this one stays, for the tabs that are still running it. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== own);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function newestOrKept(request, address) {
  const kept = await find(address, own);
  if (!kept) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, patienceMilliseconds, kept));
  const fresh = fetch(address, { cache: "no-cache" }).then((response) => (response.ok ? response : kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

async function keptOrFetched(request, address) {
  // If it cannot be kept, the request itself says why, or succeeds on a full disk.
  if (lasting.has(address)) await keep(address).catch(() => undefined);
  return (await find(address)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => lasting.has(event.data) && event.waitUntil(keep(event.data)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (changing.includes(address)) event.respondWith(newestOrKept(request, address));
  else if (["assets/", "analysis/"].some((folder) => address.startsWith(here(folder)))) {
    event.respondWith(keptOrFetched(request, address));
  }
});
