// Starts the game, and gives it a frame whenever the browser draws.

import { hasStopped, isRunning, showGame, showProgress, stop } from "./cover.js";
import { connectInput, holdPageStill, keepBrowserKeys, showKeys } from "./input.js";
import { Page } from "./page.js";
import { loadPython } from "./python.js";
import { systemLanguage, words } from "./site.js";
import { claimStorage, DataFolder } from "./storage.js";

const DOWNLOAD_SHARE = 0.85; // The rest of the bar is Python reading the game.

async function start() {
  showProgress(words().loading, 0);
  const python = await loadPython((share) => showProgress(words().loading, share * DOWNLOAD_SHARE));
  showProgress(words().starting, 0.9);
  const folder = new DataFolder(python);
  await folder.open();
  if (hasStopped()) return;
  const page = new Page(python, folder);
  const game = python.pyimport("minewise.web.page").PageGame(page, folder.path);
  page.game = game;
  folder.onFailure = () => game.storage_failed();
  globalThis.minewise = { python, game, folder }; // For tests and the browser's console.
  showGame();
  play(page, game);
  installOffline();
}

function play(page, game) {
  let language;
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
  const loop = () => {
    frame();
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
  connectInput(page, frame);
  loop();
}

// Both exist only over HTTPS and on this device's own address. The game plays without them.
function installOffline() {
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist();
}

document.documentElement.lang = systemLanguage;
holdPageStill();
keepBrowserKeys();
claimStorage(() => stop(words().elsewhere));
start().catch((error) => stop(words().failed, error));
