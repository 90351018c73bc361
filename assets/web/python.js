// Loading Python, pygame and the game.

import { Mirror } from "./mirror.js";
import { site } from "./site.js";

const QUIET_MS = 300;

// `onBoot` is awaited before Python starts, which holds the page still for a while.
export async function loadPython(onShare, onBoot) {
  const plainFetch = globalThis.fetch;
  let received = 0;
  try {
    return await new Promise((resolve, reject) => {
      // Pyodide reports no progress, and waits for ever if its download fails. So its fetches are watched.
      globalThis.fetch = (...request) => {
        const answer = plainFetch(...request);
        answer
          .then((response) => watch(response.clone(), (bytes) => onShare(Math.min((received += bytes) / site.bytes, 1))))
          .catch(reject);
        return answer;
      };
      load(onBoot).then(resolve, reject);
    });
  } finally {
    globalThis.fetch = plainFetch;
  }
}

async function watch(response, onBytes) {
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const reader = response.body.getReader();
  for (let part; !(part = await reader.read()).done; ) onBytes(part.value.length);
}

const download = async (address) => new Uint8Array(await (await fetch(address)).arrayBuffer());

async function load(onBoot) {
  const base = new URL(site.runtime, document.baseURI);
  const downloads = Promise.all([
    download(new URL("bytecode.py", import.meta.url)),
    download(new URL("game.zip", import.meta.url)),
    site.lessons && download(site.lessons),
  ]);
  const bytecode = new Mirror("minewise-bytecode", "/bytecode");
  const fsInit = async (files, { sitePackages }) => {
    const [[hook]] = await Promise.all([downloads, bytecode.open(files)]);
    files.mkdirTree(sitePackages);
    files.writeFile(`${sitePackages}/sitecustomize.py`, hook);
    await onBoot();
  };
  const { loadPyodide } = await import(new URL("pyodide.mjs", base));
  const env = { PYGAME_HIDE_SUPPORT_PROMPT: "1" };
  const python = await loadPyodide({ indexURL: base.href, packages: ["pygame-ce"], env, fsInit });
  // Pyodide's documentation asks for both of these where SDL is used.
  python._api._skip_unwind_fatal_error = true;
  python.canvas.setCanvas2D(document.getElementById("canvas"));
  const [, game, lessons] = await downloads;
  const { sitePackages } = python._api;
  python.unpackArchive(game, "zip", { extractDir: sitePackages });
  if (lessons) python.unpackArchive(lessons, "zip", { extractDir: `${sitePackages}/minewise/class_lessons` });
  return { python, bytecode: new BytecodeKeeper(python, bytecode) };
}

// Stores Python's bytecode whenever compiling pauses. A failed write only makes the next visit slower.
class BytecodeKeeper {
  #mirror;
  #cache;
  #timer;
  #writing = Promise.resolve();

  constructor(python, mirror) {
    this.#mirror = mirror;
    this.#cache = python.pyimport("sitecustomize").cache;
  }

  start() {
    const soon = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.save(), QUIET_MS);
    };
    this.#cache.on_write = soon;
    soon();
  }

  save() {
    return (this.#writing = this.#writing.then(() => this.#mirror.write()).catch(() => {}));
  }
}
