// Without a GPU, a browser copies all of a canvas when any of it changes.
// So a small change goes on a small canvas over the main one, until there are too many or a large change comes.

import { contextOf } from "./pixels.js";

const SIDE = 128; // In CSS pixels.
const MOST_FOR_A_CHANGE = 6;
const MOST_SHOWN = 24;

export class Patches {
  #main;
  #holder;
  #shown = new Map(); // The patches, by their places on a grid.

  constructor(main, holder) {
    this.#main = main;
    this.#holder = holder;
  }

  draw(copy, [x, y, width, height]) {
    const [side, whole] = [SIDE * devicePixelRatio, this.#main.canvas];
    const places = [];
    for (let top = y - (y % side); top < y + height; top += side) {
      for (let left = x - (x % side); left < x + width; left += side) {
        places.push([left, top, Math.min(side, whole.width - left), Math.min(side, whole.height - top)]);
      }
    }
    const added = places.filter((place) => !this.#shown.has(String(place))).length;
    if (Number.isInteger(side) && places.length <= MOST_FOR_A_CHANGE && this.#shown.size + added <= MOST_SHOWN) {
      for (const place of places) {
        const known = this.#shown.get(String(place));
        copy((known ?? this.#add(place)).context, known ? [x, y, width, height] : place, place);
      }
      return;
    }
    for (const { place } of this.#shown.values()) copy(this.#main, place);
    this.clear();
    copy(this.#main, [x, y, width, height]);
  }

  clear() {
    // Safari limits the memory of all canvases together, and frees a dropped one's only much later.
    for (const canvas of this.#holder.children) canvas.width = 0;
    this.#holder.replaceChildren();
    this.#shown.clear();
  }

  #add(place) {
    const canvas = this.#holder.appendChild(document.createElement("canvas"));
    [, , canvas.width, canvas.height] = place;
    const [left, top, width, height] = place.map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(canvas.style, { left, top, width, height });
    const patch = { context: contextOf(canvas), place };
    this.#shown.set(String(place), patch);
    return patch;
  }
}
