// A folder of Python's, mirrored to IndexedDB.
// Emscripten's own mirror, IDBFS, looks at every file each time, so a move would cost more with each replay kept.

const COARSEST_CLOCK_MS = 200;
const PAUSES_BEFORE_REOPENING_MS = [0, 100, 400];
const WHOLE_FILES_ONLY = /\/(replays|lessons)$/; // No file there changes without stamping its folder.

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

// The database holds files that this visit could not read at its start. They must never be overwritten.
export class UnreadFiles extends Error {}

// A file is { path, bytes, time }. One that has been removed has null for its bytes.
export class Mirror {
  #database;
  #folder;
  #files;
  #mirrored = null; // A survey of what the database holds, or null until the database has been read.

  constructor(database, folder) {
    this.#database = database;
    this.#folder = folder;
  }

  async open(files) {
    this.#files = files;
    files.mkdir(this.#folder);
    const readAll = () => this.#transaction("readonly", (store) => store.getAll()).catch(() => null);
    let stored = await readAll();
    for (const pause of PAUSES_BEFORE_REOPENING_MS) {
      stored ??= await new Promise((done) => setTimeout(done, pause)).then(readAll);
    }
    if (!stored) return;
    for (const file of stored) this.#create(file);
    this.#mirrored = this.#survey(this.#folder);
  }

  // Put a file in the folder, unless the one there is newer.
  restore(file) {
    const { exists } = this.#files.analyzePath(file.path);
    if (exists && this.#files.stat(file.path).mtime > file.time) return;
    if (exists) this.#files.unlink(file.path);
    if (file.bytes !== null) this.#create({ ...file, time: Date.now() });
  }

  // The files that the database lacks.
  changes() {
    return this.#mirrored ? [...this.#differences(this.#mirrored, this.#survey(this.#folder, this.#mirrored))] : [];
  }

  // A write is one transaction, so the database always holds the folder as it was between two frames.
  async write(isAllowed = () => true) {
    if (!this.#mirrored) {
      if (await this.#transaction("readonly", (store) => store.count())) throw new UnreadFiles();
      this.#mirrored = { children: new Map() };
    }
    let now = this.#mirrored;
    await this.#transaction("readwrite", (store) => {
      if (isAllowed()) now = this.#survey(this.#folder, this.#mirrored);
      for (const file of this.#differences(this.#mirrored, now)) {
        if (file.bytes) store.put(file);
        else store.delete(file.path);
      }
    });
    this.#mirrored = now;
  }

  #create({ path, bytes, time }) {
    this.#files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#files.writeFile(path, bytes, { canOwn: true });
    this.#files.utime(path, time, time);
  }

  async #transaction(mode, use) {
    // The database is opened each time, since Safari drops connections while a tab sleeps.
    const opening = indexedDB.open(this.#database, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    const database = await answer(opening);
    let work;
    try {
      work = database.transaction("files", mode);
      const request = use(work.objectStore("files"));
      await answer(work);
      return request?.result;
    } catch (error) {
      try {
        work?.abort(); // The files put before one that threw would otherwise be stored without it.
      } catch {} // The transaction has aborted by itself.
      throw error;
    } finally {
      database.close();
    }
  }

  // A tree with a stamp for each file and folder, which differs once that has changed.
  #survey(path, before) {
    const { mode, mtime, size } = this.#files.stat(path);
    // Something changed just now may change again within the clock's tick. NaN equals nothing.
    const stamp = Math.abs(Date.now() - mtime) < COARSEST_CLOCK_MS ? NaN : `${+mtime} ${size}`;
    if (!this.#files.isDir(mode)) return { stamp, time: +mtime };
    if (WHOLE_FILES_ONLY.test(path)) {
      return stamp === before?.stamp ? before : { stamp, children: this.#surveyWholeFiles(path, before?.children) };
    }
    const names = this.#files.readdir(path).filter((name) => name !== "." && name !== "..");
    const paths = names.map((name) => `${path}/${name}`);
    return { stamp, children: new Map(paths.map((child) => [child, this.#survey(child, before?.children?.get(child))])) };
  }

  // A file that is replaced gets a new node, so only new nodes need the much slower stat.
  #surveyWholeFiles(folder, before) {
    const children = new Map();
    for (const [name, node] of Object.entries(this.#files.lookupPath(folder).node.contents)) {
      const path = `${folder}/${name}`;
      const was = before?.get(path);
      children.set(path, was?.node === node && !was.children ? was : { ...this.#survey(path, was), node });
    }
    return children;
  }

  *#differences(before, now) {
    if (before === now) return;
    for (const path of new Set([...(before?.children?.keys() ?? []), ...(now?.children?.keys() ?? [])])) {
      const [was, is] = [before?.children?.get(path), now?.children?.get(path)];
      if (was === is) continue;
      if (was?.children || is?.children) yield* this.#differences(was, is);
      else if (!is) yield { path, bytes: null, time: Date.now() };
      else if (is.stamp !== was?.stamp || is.node !== was.node) yield { path, bytes: this.#files.readFile(path), time: is.time };
    }
  }
}
