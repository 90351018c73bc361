// Starts the game, and gives it a frame whenever the browser draws.

import { hasStopped, isRunning, showGame, showProgress, stop } from "./cover.js";
import { History } from "./history.js";
import { connectInput, holdPageStill, keepBrowserKeys, showKeys } from "./input.js";
import { Page } from "./page.js";
import { loadPython } from "./python.js";
import { words } from "./site.js";
import { claimStorage, DataFolder } from "./storage.js";

// How far along the bar each stage begins. Once the files are here, most of the wait is Python starting.
const [BOOTING, READING] = [0.6, 0.88];

// Resolves after the next paint, or after a moment in a hidden tab, which is never painted.
const painted = () =>
  new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 100);
  });

async function start() {
  let leave = () => {};
  const handedOver = claimStorage(() => {
    leave();
    stop(words().elsewhere);
  });
  showProgress(words().loading, 0);
  const { python, bytecode } = await loadPython(
    (share) => showProgress(words().loading, share * BOOTING),
    () => {
      showProgress(words().starting, BOOTING);
      return painted();
    },
  );
  showProgress(words().starting, READING);
  await handedOver;
  if (hasStopped()) return;
  const folder = new DataFolder();
  await Promise.all([folder.open(python.FS), painted()]);
  if (hasStopped()) return;
  const page = new Page(python, folder);
  const game = python.pyimport("minewise.web.page").PageGame(page, folder.path);
  page.game = game;
  folder.onWritten = (failure) => game.storage_answered(failure);
  addEventListener("beforeunload", (event) => isRunning() && game.app.unsaved && event.preventDefault());
  globalThis.minewise = { python, game, folder, bytecode }; // For tests and the browser's console.
  showGame();
  const frame = play(page, game);
  leave = followVisibility(game, folder, frame);
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn); // Workers need HTTPS or localhost.
  await painted();
  game.preload();
  bytecode.start();
}

// A hidden tab gets no animation frames, and the game needs one to save and to stop its clock.
function followVisibility(game, folder, frame) {
  const show = (visible) => {
    if (!isRunning()) return;
    game.set_visible(visible);
    frame();
    if (visible) folder.inUse();
    else folder.secure();
  };
  for (const type of ["visibilitychange", "pageshow"]) addEventListener(type, () => show(!document.hidden));
  addEventListener("pagehide", () => show(false));
  if (document.hidden) show(false);
  else folder.inUse();
  return () => show(false);
}

function play(page, game) {
  let language;
  let answeredAt = 0;
  const step = game.frame;
  const frame = () => {
    if (!isRunning()) return;
    try {
      const spoken = step();
      if (spoken !== language) {
        document.documentElement.lang = language = spoken;
        showKeys(game);
      }
    } catch (error) {
      stop(words().crashed, error);
    }
  };
  const loop = (begunAt) => {
    // A touch or a key may have had its answer already, in this frame of the browser's.
    if (!(answeredAt > begunAt)) frame();
    if (isRunning()) requestAnimationFrame(loop);
  };
  new ResizeObserver(() => {
    game.fit();
    frame();
  }).observe(document.querySelector("main"));
  // Moving to another screen can change the density and nothing else.
  const watchDensity = () =>
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      "change",
      () => {
        game.fit();
        watchDensity();
      },
      { once: true },
    );
  watchDensity();
  page.history = new History(() => isRunning() && game.go_back());
  connectInput(page, () => {
    frame();
    answeredAt = performance.now();
  });
  loop();
  return frame;
}

holdPageStill();
keepBrowserKeys();
if (!hasStopped()) start().catch((error) => stop(words().failed, error));
