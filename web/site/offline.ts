/** The service worker: it keeps the page's own files, so that it works with no connection. */

/** Filled in by the build: the files of the first load, and a name for this version of them. */
declare const BUILD: { files: string[]; name: string };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
  clients: { claim(): Promise<void> };
};

// A new version waits until the old one's pages are closed, since they may yet ask for its files.
worker.addEventListener("install", (event) => {
  event.waitUntil(caches.open(BUILD.name).then((cache) => cache.addAll(BUILD.files)));
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

async function takeOver(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith("mazeway-") && name !== BUILD.name);
  await Promise.all([worker.clients.claim(), ...older.map((name) => caches.delete(name))]);
}

async function respond(request: Request): Promise<Response> {
  const cache = await caches.open(BUILD.name);
  const kept = await cache.match(request, { ignoreSearch: true, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) cache.put(request, response.clone()).catch(console.warn);
  return response;
}
