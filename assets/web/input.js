// SDL reads the pointer and the keys by itself. This mends what it gets wrong in a page.

import { isRunning } from "./cover.js";
import { words } from "./site.js";

export function holdPageStill() {
  // Safari zooms on a pinch whatever the viewport says, and desktops zoom on Ctrl with the wheel.
  for (const type of ["gesturestart", "touchmove", "wheel", "dragover", "drop"]) {
    addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  addEventListener("contextmenu", (event) => isRunning() && event.preventDefault());
}

// Call this before SDL starts: it takes every key that reaches it.
export function keepBrowserKeys() {
  const keep = (event) => {
    const shortcut = (event.ctrlKey || event.metaKey) && /^[flrv\d]$/i.test(event.key);
    if (!isRunning() || shortcut || /^F(5|6|12)$/.test(event.key)) event.stopImmediatePropagation();
  };
  for (const type of ["keydown", "keypress"]) addEventListener(type, keep, true);
}

export function connectInput(page, frame) {
  const { game } = page;
  // SDL reports a touch that the system took away as a finger lifting, which would reveal a square.
  addEventListener("touchcancel", () => game.cancel_touches(), true);
  // Safari lets only a gesture's own handler pick a file, copy or go full screen, so the game answers in it.
  for (const type of ["touchend", "mouseup", "keydown"]) addEventListener(type, frame);
  // A hidden tab gets no animation frames, and the game needs one to stop its clock.
  addEventListener("visibilitychange", frame);
  const receive = (parcel) => {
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
