// The player's data folder, mirrored to IndexedDB after every write.

const OWNER = "minewise-tab";
const COARSEST_CLOCK_MS = 200;

// Two tabs would overwrite each other's mirror, so the newest tab takes over. Web Locks would need HTTPS.
export function claimStorage(onLost) {
  const tab = String(Math.random());
  try {
    localStorage.setItem(OWNER, tab);
  } catch {
    return;
  }
  const check = () => [tab, null].includes(localStorage.getItem(OWNER)) || onLost();
  // A frozen tab misses storage events, so it looks again on waking.
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, check, true);
}

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function transaction(mode, use) {
  // Opened each time, since Safari drops connections while a tab sleeps.
  const opening = indexedDB.open("minewise", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
  const database = await answer(opening);
  try {
    const work = database.transaction("files", mode);
    const request = use(work.objectStore("files"));
    await answer(work);
    return request?.result;
  } finally {
    database.close();
  }
}

// Emscripten's own mirror, IDBFS, looks at every file each time, so a move would cost more with each replay kept.
export class DataFolder {
  path = "/minewise";
  onFailure = () => {};
  #files;
  #mirrored = null; // What the database holds. What could not be read must never be overwritten.
  #changed = false;
  #writing = null;

  constructor(python) {
    this.#files = python.FS;
  }

  async open() {
    this.#files.mkdir(this.path);
    const stored = await transaction("readonly", (store) => store.getAll()).catch(() => null);
    if (!stored) return;
    for (const { path, bytes, time } of stored) {
      this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#files.writeFile(path, bytes, { canOwn: true });
      this.#files.utime(path, time, time);
    }
    this.#mirrored = this.#survey(this.path);
  }

  // Resolves when everything written so far is in the database.
  get saved() {
    return this.#writing ?? Promise.resolve();
  }

  changed() {
    this.#changed = true;
    this.#writing ??= this.#write();
  }

  async #write() {
    await null; // The frame that wrote may have more to write.
    while (this.#changed) {
      this.#changed = false;
      await this.#mirror().catch(() => this.onFailure());
    }
    this.#writing = null;
  }

  // One transaction, so the database always holds the folder as it was between two frames.
  async #mirror() {
    if (!this.#mirrored) throw new Error("The database could not be read.");
    let now;
    await transaction("readwrite", (store) => {
      now = this.#survey(this.path, this.#mirrored);
      this.#copyChanges(this.#mirrored, now, store);
    });
    this.#mirrored = now;
  }

  // A tree of stamps. Below the top, the game only ever replaces whole files, which stamps their folder.
  #survey(path, before) {
    const { mode, mtime, size } = this.#files.stat(path);
    // Something changed just now may change again within the clock's tick. NaN equals nothing.
    const stamp = Math.abs(Date.now() - mtime) < COARSEST_CLOCK_MS ? NaN : `${+mtime} ${size}`;
    if (!this.#files.isDir(mode)) return { stamp, time: +mtime };
    const settled = path !== this.path && stamp === before?.stamp;
    if (settled && !before.hasFolders) return before;
    const names = this.#files.readdir(path).filter((name) => name !== "." && name !== "..");
    const paths = names.map((name) => `${path}/${name}`);
    const children = new Map(paths.map((child) => [child, this.#survey(child, before?.children?.get(child))]));
    return { stamp, children, hasFolders: [...children.values()].some((child) => child.children) };
  }

  #copyChanges(before, now, store) {
    if (before === now) return;
    for (const path of new Set([...(before?.children?.keys() ?? []), ...(now?.children?.keys() ?? [])])) {
      const [was, is] = [before?.children?.get(path), now?.children?.get(path)];
      if (was?.children || is?.children) this.#copyChanges(was, is, store);
      else if (!is) store.delete(path);
      else if (is.stamp !== was?.stamp) store.put({ path, bytes: this.#files.readFile(path), time: is.time });
    }
  }
}
