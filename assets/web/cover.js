// The screen that stands in for the game while it loads, and after it has stopped.

import { words } from "./site.js";

const element = (id) => document.getElementById(id);

export const isRunning = () => document.body.dataset.state === "running";
export const hasStopped = () => document.body.dataset.state === "stopped";

export function showProgress(message, share) {
  if (hasStopped() || share < element("progress").value) return;
  // A screen reader would repeat the message at every write.
  if (element("message").textContent !== message) element("message").textContent = message;
  element("progress").value = share;
}

export function showGame() {
  if (hasStopped()) return;
  document.body.dataset.state = "running";
  element("canvas").focus();
}

export function stop(message, error = null) {
  if (hasStopped()) return;
  if (error) console.error(error);
  document.body.dataset.state = "stopped";
  element("message").textContent = message;
  element("cause").textContent = error ? String(error.message ?? error).trim().split("\n").at(-1) : "";
  element("again").textContent = words().again;
  element("again").onclick = () => location.reload();
  element("again").focus();
}
