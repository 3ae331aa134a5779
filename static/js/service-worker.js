// Keeps one whole version of the site on the device, and serves it with or without a signal.

// `hashes` has the SHA-256 of every file. Those in `onDemand` are kept only once they are used.
// `pageFromNetwork` is set by `tankards serve`.
const { build, hashes, onDemand, pageFromNetwork } = JSON.parse(`{{ version }}`);

const root = new URL(".", location);
// All of one person's Pages sites share an origin, so cache names carry the site's path.
const PREFIX = `tankards:${root.pathname}:`;
const FILES = `${PREFIX}files`;
const SNAPSHOT = `${PREFIX}snapshot:${build}`;
// Chrome can take minutes to swap workers under a page that is loading. So a waiting version leaves
// its page here for the old worker to serve, and takes over once that page has started.
const NEXT_PAGE = "next-page";

const HASH = /-[0-9a-f]{12}(?=[./])/;
const isHashed = (name) => HASH.test(name);
const withoutHash = (name) => name?.replace(HASH, "");
const kept = (key) => caches.match(key, { cacheName: FILES, ignoreVary: true });

// Versions share a cache, keyed by content, so an update fetches only what has changed. A name with
// a hash in it is its own key, as Chrome keeps compiled code only beside a file's true address.
function keyOf(name) {
  const suffix = isHashed(name) ? "" : `?${hashes[name].replace(/\W/g, "")}`;
  return new URL(name + suffix, root).href;
}

function nameOf(address) {
  const { origin, pathname } = new URL(address);
  if (origin !== root.origin || !pathname.startsWith(root.pathname)) return null;
  return pathname.slice(root.pathname.length) || "index.html";
}

async function keep(cache, name) {
  if (await cache.match(keyOf(name), { ignoreVary: true })) return;
  const get = (mode) => fetch(name, { integrity: `sha256-${hashes[name]}`, cache: mode });
  // The browser's own cache has most files already, but may have another version's page.
  const response = await get("force-cache").catch(() => get("reload"));
  // A page cannot be opened from a response that was redirected, as some hosts do index.html.
  const direct = response.redirected ? new Response(response.body, response) : response;
  await cache.put(keyOf(name), direct);
}

// The on-demand files that the device has used in any version. Code that a stored version's page
// does not name counts too, since it may have moved out of a file that was in use.
async function inUse(cache) {
  const keys = await cache.keys();
  const names = keys.map((request) => nameOf(request.url));
  const pageKeys = keys.filter((_, at) => names[at] === "index.html");
  const pages = await Promise.all(pageKeys.map(async (key) => (await kept(key))?.text()));
  const lacks = (page, name) => page && !page.includes(`"./${name.split(HASH)[0]}-`);
  const isNew = (name) => isHashed(name) && pages.some((page) => lacks(page, name));
  const used = names.map(withoutHash);
  return onDemand.filter((name) => used.includes(withoutHash(name)) || isNew(name));
}

async function keepAll() {
  const cache = await caches.open(FILES);
  const always = Object.keys(hashes).filter((name) => !onDemand.includes(name));
  await Promise.all([...always, ...(await inUse(cache))].map((name) => keep(cache, name)));
}

async function removeOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== FILES && name !== SNAPSHOT) await caches.delete(name);
  }
  const cache = await caches.open(FILES);
  await cache.delete(NEXT_PAGE, { ignoreVary: true });
  const wanted = new Set(Object.keys(hashes).map(keyOf));
  for (const request of await cache.keys()) {
    // A still newer version is filling the cache, and will tidy it in its turn.
    if (registration.installing || registration.waiting) return;
    if (!wanted.has(request.url)) await cache.delete(request, { ignoreVary: true });
  }
}

let refilling;

async function answer(event, name) {
  const isPage = name === "index.html";
  const fresh = isPage && pageFromNetwork && (await fetch(event.request).catch(() => null));
  const response = fresh || (isPage && (await kept(NEXT_PAGE))) || (await kept(keyOf(name)));
  if (response) return response;
  if (onDemand.includes(name)) {
    await caches.open(FILES).then((cache) => keep(cache, name)).catch(console.warn);
    return (await kept(keyOf(name))) ?? fetch(event.request);
  }
  // Any other site of this origin can empty the cache.
  refilling ??= keepAll().catch(console.warn).finally(() => (refilling = null));
  event.waitUntil(refilling);
  return fetch(event.request);
}

async function isAlone() {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  return tabs.filter((tab) => nameOf(tab.url) === "index.html").length <= 1;
}

// Leaves this version's page for the active worker to serve. True if it was not there already.
async function offerPage() {
  const [page, offered] = await Promise.all([kept(keyOf("index.html")), kept(NEXT_PAGE)]);
  if (!page || (await offered?.text())?.includes(build)) return false;
  const cache = await caches.open(FILES);
  try {
    // The device may have used more of the app since this version was installed.
    await Promise.all((await inUse(cache)).map((name) => keep(cache, name)));
  } catch {
    return false;
  }
  await cache.put(NEXT_PAGE, page);
  return true;
}

const QUESTIONS = { build: () => build, isAlone, offerPage, takeOver: () => void skipWaiting() };

// If one file fails, so does the install, and the version before it carries on.
addEventListener("install", (event) => event.waitUntil(keepAll()));

addEventListener("activate", (event) => {
  event.waitUntil(removeOtherVersions().then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const name = nameOf(event.request.url);
  if (event.request.method === "GET" && (Object.hasOwn(hashes, name) || isHashed(name))) {
    event.respondWith(answer(event, name));
  }
});

addEventListener("message", (event) => {
  const reply = async () => event.ports[0].postMessage(await QUESTIONS[event.data]());
  event.waitUntil(reply());
});
