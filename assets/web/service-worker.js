// Keeps a copy of the site, so that it plays offline. `minewise serve` puts VERSION and FILES above this.
// Every folder is named for its contents, so a kept file is never stale and only the page itself can be.

const FAMILY = `minewise ${registration.scope} `;
const CACHE = FAMILY + VERSION;
const PAGE = registration.scope;
const PATIENCE_MS = 3000;
const kept = new Set(FILES.map((name) => new URL(name, PAGE).href));

async function keep(cache, address) {
  const earlier = await caches.match(address);
  await (earlier ? cache.put(address, earlier) : cache.add(address));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all([...kept].map((address) => keep(cache, address)));
  await cache.add(new Request(PAGE, { cache: "no-cache" }));
  await skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

const copyOf = (address) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

// A host may let browsers keep the page for hours, so it is asked each time whether the page has changed.
async function newestPage(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh, tooSlow]).catch(() => null);
  return answer?.ok ? answer : ((await copyOf(PAGE)) ?? fresh);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (address === PAGE || address === `${PAGE}index.html`) event.respondWith(newestPage(event.request));
  else if (kept.has(address)) event.respondWith(copyOf(address).then((copy) => copy ?? fetch(event.request)));
});
