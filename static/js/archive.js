// The archive: texts by key in IndexedDB. iOS drops the connections of a page in the background, and
// some requests are never answered, so each has a time limit and a second try on a new connection.
import { del, get, promisifyRequest, set } from "./idb-keyval.js";
import { root } from "./site.js";

// All of one person's Pages sites share an origin, so the name carries the site's path.
const DATABASE = `tankards:${root.pathname}`;
const STORE = "archive";
const TIMEOUT_MS = 5000;

let connection = null;

function connect() {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return promisifyRequest(request).then((database) => {
    database.onversionchange = () => database.close();
    return database;
  });
}

// A store for idb-keyval. Its own cannot wait for the disk, and here the old copy is removed next.
async function store(mode, use) {
  const database = await (connection ??= connect());
  return use(database.transaction(STORE, mode, { durability: "strict" }).objectStore(STORE));
}

async function attempt(request) {
  let timer;
  const late = new Promise((_, reject) => (timer = setTimeout(reject, TIMEOUT_MS)));
  try {
    return await Promise.race([request(), late]);
  } catch (error) {
    connection?.then((database) => database.close()).catch(() => {});
    connection = null;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

// A write that is begun as the page closes can hang the next page's.
async function inView() {
  while (document.hidden) {
    await new Promise((changed) => {
      document.addEventListener("visibilitychange", changed, { once: true });
    });
  }
}

// `then` is told whether the request was carried out, and its result.
function ask(request, then, ready = async () => {}) {
  const once = () => ready().then(() => attempt(request));
  once()
    .catch(once)
    .then(
      (result) => then(true, result),
      () => then(false, undefined),
    );
}

export function install() {
  globalThis.tankardsArchive = {
    read: (key, then) => ask(() => get(key, store), then),
    write: (key, text, then) => ask(() => set(key, text, store), then, inView),
    remove: (key, then) => ask(() => del(key, store), then, inView),
  };
}
