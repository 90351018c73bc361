// The page's own dialog. iOS stops showing `prompt()` once the player has moved through the history.

import { words } from "./site.js";

const element = (id) => document.getElementById(id);
const dialog = document.querySelector("dialog");

export const isAsking = () => dialog.open;

// Resolves to the text that was accepted, or to null. With no `text`, the question has no field to type in.
export function ask(question, text = null) {
  const field = element("answer");
  element("question").textContent = question;
  element("cancel").textContent = words().cancel;
  element("ok").textContent = words().ok;
  field.value = text ?? "";
  field.hidden = field.disabled = text === null;
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  field.select();
  return new Promise((done) => (dialog.onclose = () => done(dialog.returnValue ? field.value : null)));
}

element("cancel").onclick = () => dialog.close();
// Back leaves the screen that asked, so an answer would arrive at another.
addEventListener("popstate", () => dialog.close());
