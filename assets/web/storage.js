// The player's data folder. Only one tab keeps it, and what that tab has written outlives it.

import { Mirror, UnreadFiles } from "./mirror.js";

// These keys are in localStorage, which is written at once and which other tabs can watch. Web Locks would need HTTPS.
const NEWEST = "minewise-tab"; // The tab that was opened last. Others give way to it.
const KEEPER = "minewise-keeper"; // The tab that read the folder last. No other may write it.
const PLAYING = "minewise-playing"; // A tab that has yet to save what is on its screen.
const RESCUED = "minewise-rescued"; // Files that the database may not have got before the page went. About 5 MB fit.
const HANDOVER_MS = 2000;
const RETRY_MS = 3000;
const TAB = String(Math.random());

function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function note(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {} // localStorage is blocked or full. The database reports its own failures.
}

const isOurs = (key) => [TAB, null].includes(recall(key));

// Resolves when the tab that was playing has saved, or has had its time to.
export async function claimStorage(onLost) {
  note(NEWEST, TAB);
  // A frozen tab misses storage events, so it looks again on waking.
  for (const type of ["storage", "pageshow", "visibilitychange"]) {
    addEventListener(type, () => isOurs(NEWEST) || onLost(), true);
  }
  while (recall(PLAYING) && performance.now() < HANDOVER_MS) await new Promise((done) => setTimeout(done, 20));
}

function asText(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

export class DataFolder {
  path = "/minewise";
  onWritten = () => {}; // Gets "" when the database has everything, or else "refused" or "unread".
  #mirror = new Mirror("minewise", this.path);
  #changed = false;
  #writing = null;
  #retry = null; // The timer that is set while the last write has failed.

  async open(files) {
    note(KEEPER, TAB);
    await this.#mirror.open(files);
    const rescued = this.#rescued();
    for (const file of rescued) this.#mirror.restore(file);
    if (rescued.length) this.changed();
  }

  // Resolves when everything written so far is in the database.
  get saved() {
    return this.#writing ?? Promise.resolve();
  }

  changed() {
    this.#changed = true;
    this.#writing ??= this.#write();
  }

  inUse() {
    note(PLAYING, TAB);
  }

  // The game has saved, and the page may be gone before the database answers.
  secure() {
    if ((this.#writing || this.#retry) && isOurs(KEEPER)) {
      const files = this.#mirror.changes().map((file) => ({ ...file, bytes: file.bytes && asText(file.bytes) }));
      if (files.length) note(RESCUED, JSON.stringify(files));
    }
    if (isOurs(PLAYING)) note(PLAYING, null);
  }

  #rescued() {
    const asBytes = (text) => (text === null ? null : Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
    try {
      return JSON.parse(recall(RESCUED)).map((file) => ({ ...file, bytes: asBytes(file.bytes) }));
    } catch {
      return [];
    }
  }

  async #write() {
    // The frame that wrote may have more to write, and is to be shown first. A hidden tab's timers are slow.
    await (document.hidden || new Promise((done) => setTimeout(done)));
    while (this.#changed && isOurs(KEEPER)) {
      this.#changed = false;
      let failure = "";
      try {
        await this.#mirror.write(() => isOurs(KEEPER));
        if (!this.#changed && isOurs(KEEPER)) note(RESCUED, null);
      } catch (error) {
        failure = error instanceof UnreadFiles ? "unread" : "refused";
      }
      clearTimeout(this.#retry);
      this.#retry = failure ? setTimeout(() => this.changed(), RETRY_MS) : null;
      this.onWritten(failure);
    }
    this.#writing = null;
  }
}
