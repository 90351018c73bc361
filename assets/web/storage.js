// The player's data folder, mirrored to IndexedDB after every write.

const OWNER = "minewise-tab";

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

export class DataFolder {
  path = "/minewise"; // It also names the database: a new path would lose every player's data.
  onFailure = () => {};
  #files;
  #readable = true;
  #changed = false;
  #writing = null;

  constructor(python) {
    this.#files = python.FS;
  }

  async open() {
    this.#files.mkdir(this.path);
    this.#files.mount(this.#files.filesystems.IDBFS, {}, this.path);
    // What could not be read must never be overwritten.
    this.#readable = await this.#sync(true);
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
      if (!this.#readable || !(await this.#sync(false))) this.onFailure();
    }
    this.#writing = null;
  }

  #sync(fromDatabase) {
    return new Promise((resolve) => this.#files.syncfs(fromDatabase, (error) => resolve(!error))).catch(() => false);
  }
}
