// SDL reads the pointer and the keys by itself. This mends what it gets wrong in a page.

import { isRunning } from "./cover.js";
import { isAsking } from "./dialog.js";
import { words } from "./site.js";

const NOTCH = 64; // The pixels that the game scrolls for one notch of a wheel.
const PINCH_NOTCH = 14; // A pinch reports -100 ln(scale), and a notch zooms by 1.15.

const gameHasInput = () => isRunning() && !isAsking();

export function holdPageStill() {
  // Safari zooms on a pinch whatever the viewport says, and desktops zoom on Ctrl with the wheel.
  for (const type of ["gesturestart", "touchmove", "wheel", "dragover", "drop"]) {
    addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  addEventListener("contextmenu", (event) => gameHasInput() && event.preventDefault());
}

// Call this before SDL starts, since SDL takes every key that reaches it.
export function keepBrowserKeys() {
  const keep = (event) => {
    const shortcut = (event.ctrlKey || event.metaKey) && /^[flrv\d]$/i.test(event.key);
    if (!gameHasInput() || shortcut || /^F(5|6|12)$/.test(event.key)) event.stopImmediatePropagation();
  };
  for (const type of ["keydown", "keypress"]) addEventListener(type, keep, true);
}

// A Mac sends no keyup for a key that goes up while Cmd is down, and SDL then takes its next press for a repeat.
function releaseKeysUnderCmd() {
  const down = new Map();
  const release = (press) => {
    const { key, code, keyCode, which, location, metaKey, shiftKey } = press;
    const fields = { key, code, keyCode, which, location, metaKey, shiftKey, bubbles: true };
    press.target.dispatchEvent(new KeyboardEvent("keyup", fields));
  };
  addEventListener("keydown", (event) => {
    if (/^(Meta|Shift|Control|Alt)$/.test(event.key)) return;
    if (event.metaKey) release(event);
    else down.set(event.code, event);
  });
  addEventListener("keyup", (event) => {
    down.delete(event.code);
    if (event.key === "Meta") [...down.values()].forEach(release);
  });
}

// SDL drops what is less than a notch, and does not scale sideways motion. A trackpad's pinch is a wheel with Ctrl.
function forwardWheel(game) {
  const forward = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!gameHasInput()) return;
    const pixels = [1, NOTCH / 3, innerHeight][event.deltaMode];
    const [right, down] = [event.deltaX * pixels, event.deltaY * pixels];
    const { left, top } = document.querySelector("main").getBoundingClientRect();
    const place = [(event.clientX - left) * devicePixelRatio, (event.clientY - top) * devicePixelRatio];
    if (event.ctrlKey) game.wheel(...place, 0, Math.max(-1.5, Math.min(down / PINCH_NOTCH, 1.5)), true);
    else game.wheel(...place, right / NOTCH, down / NOTCH, false);
  };
  addEventListener("wheel", forward, { capture: true, passive: false });
}

export function connectInput(page, frame) {
  const { game } = page;
  releaseKeysUnderCmd();
  forwardWheel(game);
  // SDL reports a touch that the system took away as a finger lifting, which would reveal a square.
  addEventListener("touchcancel", () => game.cancel_touches(), true);
  // Safari lets only a gesture's own handler pick a file, copy or go full screen, so the game answers in it.
  for (const type of ["touchend", "mouseup", "keydown"]) addEventListener(type, frame);
  const receive = (parcel) => {
    if (isAsking()) return;
    if (parcel.files.length) page.receive([...parcel.files]);
    else game.receive_text(parcel.getData("text/plain"));
  };
  addEventListener("paste", (event) => receive(event.clipboardData));
  addEventListener("drop", (event) => receive(event.dataTransfer));
}

// A tablet's screen reader keeps touches for itself. It can reach these unseen buttons, which press keys.
export function showKeys(game) {
  const buttons = Object.entries(words().keys).map(([action, textContent]) =>
    Object.assign(document.createElement("button"), {
      textContent,
      tabIndex: -1,
      onclick: () => game.press(action),
      onkeydown: (event) => event.preventDefault(),
    }),
  );
  document.getElementById("keys").replaceChildren(...buttons);
}
