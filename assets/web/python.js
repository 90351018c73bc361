// Loading Python, pygame and the game.

import { site } from "./site.js";

export async function loadPython(onShare) {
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
      load().then(resolve, reject);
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

async function load() {
  const base = new URL(site.runtime, document.baseURI);
  const [python, game, lessons] = await Promise.all([
    import(new URL("pyodide.mjs", base)).then(({ loadPyodide }) =>
      loadPyodide({ indexURL: base.href, packages: ["pygame-ce"], env: { PYGAME_HIDE_SUPPORT_PROMPT: "1" } }),
    ),
    fetch(new URL("game.zip", import.meta.url)).then((response) => response.arrayBuffer()),
    site.lessons && fetch(site.lessons).then((response) => response.arrayBuffer()),
  ]);
  // Pyodide's documentation asks for both of these where SDL is used.
  python._api._skip_unwind_fatal_error = true;
  python.canvas.setCanvas2D(document.getElementById("canvas"));
  python.unpackArchive(game, "zip", { extractDir: python._api.sitePackages });
  if (lessons) python.unpackArchive(lessons, "zip", { extractDir: `${python._api.sitePackages}/minewise/class_lessons` });
  return python;
}
