// What the game may ask of the page. `BrowserPage` in minewise/web/host.py is the Python side of this.

import { ask } from "./dialog.js";
import { download, share, usesShareSheet } from "./files.js";
import { decode } from "./picture.js";
import { Screen } from "./screen.js";
import { systemLanguage, words } from "./site.js";
import { Sound } from "./sound.js";
import { WakeLock } from "./wake-lock.js";

const LARGEST_FILE = 256 * 1024 * 1024 + 1; // Past every reader's limit, so the reader does the refusing.
const LARGEST_PICTURE = 32 * 1024 * 1024 + 1;

// A move's sound and speech wait until its pixels are shown.
const afterShowing = (act) => setTimeout(act);

export class Page {
  systemLanguage = systemLanguage;
  touchFirst = matchMedia("(pointer: coarse)").matches;
  // Every browser on an iPhone or iPad is Safari underneath. Only there does `standalone` go with a touch screen.
  forgetsInAWeek = navigator.standalone === false && navigator.maxTouchPoints > 1;
  screen = new Screen();
  game = null;
  history = null;
  #folder;
  #sound;
  #wakeLock = new WakeLock();
  #picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });

  constructor(python, folder) {
    this.#folder = folder;
    this.#sound = new Sound((path) => python.FS.readFile(path));
    document.body.append(this.#picker); // Safari may ignore a picker that is not in the page.
    this.#picker.onchange = () => this.receive([...this.#picker.files]);
  }

  // How many screens and dialogs lie over the menu.
  setDepth(depth) {
    this.history.follow(depth);
  }

  // The colour shows around a phone's notch, and in the browser's own bars.
  setBackground(colour) {
    document.querySelector("meta[name=theme-color]").content = document.body.style.background = colour;
  }

  // Persistent storage needs HTTPS, and Firefox asks the player about it.
  askToPersist() {
    navigator.storage?.persist?.().catch(() => {});
  }

  keepAwake(wanted) {
    this.#wakeLock.want(wanted);
  }

  setTitle(title) {
    document.title = title;
  }

  toggleFullscreen() {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen?.();
    change?.catch(() => {});
  }

  announce(text) {
    // A new node is read out even when its words are the same as the last.
    const region = document.getElementById("announcements");
    afterShowing(() => {
      region.append(Object.assign(document.createElement("p"), { textContent: text }));
      if (region.childElementCount > 5) region.firstChild.remove();
    });
  }

  play(path, volume) {
    afterShowing(() => this.#sound.play(path, volume).catch(console.warn));
  }

  // Safari cannot vibrate, and Chromium complains if the page has not been touched yet.
  vibrate(milliseconds) {
    if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(milliseconds);
  }

  stored() {
    this.#folder.changed();
  }

  // The clipboard API needs HTTPS and permission. The page's dialog works anywhere.
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      const write = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      addEventListener("copy", write);
      if (!document.execCommand("copy")) ask(words().copy, text);
      removeEventListener("copy", write);
    }
  }

  async paste() {
    await null; // The game is in mid-frame.
    let text;
    try {
      const [item] = await navigator.clipboard.read();
      const hasText = item?.types.includes("text/plain");
      const type = item?.types.find((type) => type.startsWith("image/"));
      if (type && !hasText) return this.receive([new File([await item.getType(type)], words().picture, { type })]);
      text = hasText ? await (await item.getType("text/plain")).text() : "";
    } catch {
      text = await ask(words().paste, "");
    }
    if (text !== null) this.game.receive_text(text);
  }

  // A field brings up the device's own keyboard, which has every script.
  async askText(title, text) {
    await null; // The game is in mid-frame.
    const answer = await ask(title, text);
    if (answer) this.game.receive_text(answer);
  }

  // Returns whether the file was downloaded. If not, the game is told later what the player did with it.
  saveFile(name, bytes) {
    const file = new File([bytes], name, { type: "application/octet-stream" });
    if (!usesShareSheet(file)) {
      download(file);
      return true;
    }
    share(file).then((shared) => this.game.share_ended(name, shared));
    return false;
  }

  pickFile() {
    this.#picker.value = "";
    this.#picker.click();
  }

  async receive(files) {
    for (const file of files) {
      // A folder, or a file that has gone, is refused as empty.
      const most = file.type.startsWith("image/") ? LARGEST_PICTURE : LARGEST_FILE;
      const data = await file.slice(0, most).arrayBuffer().catch(() => new ArrayBuffer(0));
      const mostPixels = this.game.receive_file(file.name, data);
      if (!mostPixels) continue;
      const picture = await decode(file, mostPixels);
      if (picture.data) this.game.receive_picture(picture.width, picture.height, picture.data.buffer);
      else this.game.picture_failed(file.name, picture, mostPixels);
    }
  }
}
