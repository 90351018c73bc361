// The game's pixels in the page. `Screen` in minewise/web/screen.py is the Python side of this.

import { Patches } from "./patches.js";
import { contextOf, withPixels } from "./pixels.js";

const element = (id) => document.getElementById(id);

export class Screen {
  #main = contextOf(element("canvas")); // The first request sets a context's options, so this precedes SDL's.
  #sheet = contextOf(element("sheet"));
  #patches = new Patches(this.#main, element("patches"));

  // The canvas's width and height in device pixels, and the screen's density.
  measure() {
    const { width, height } = this.#main.canvas.getBoundingClientRect();
    return [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio), devicePixelRatio];
  }

  resized() {
    this.#patches.clear();
  }

  present(surface, stride, ...area) {
    withPixels(surface, stride, (copy) => this.#patches.draw(copy, area));
  }

  resizeSheet(width, height) {
    Object.assign(this.#sheet.canvas, { width, height });
  }

  loadSheet(surface, stride, ...area) {
    withPixels(surface, stride, (copy) => copy(this.#sheet, area));
  }

  frameSheet(x, y, width, height, border, colour) {
    const css = (pixels) => `${pixels / devicePixelRatio}px`;
    const [left, top, padding] = [x, y, border].map(css);
    const place = { left, top, width: css(width), height: css(height), padding, borderRadius: padding };
    Object.assign(element("slide").style, place, { opacity: 1, background: colour });
  }

  // The place is measured from the corner of the frame's opening. The browser moves the sheet with no help from Python.
  placeSheet(x, y, scale) {
    this.#sheet.canvas.style.transform = `scale(${1 / devicePixelRatio}) translate(${x}px, ${y}px) scale(${scale})`;
  }

  hideSheet() {
    element("slide").style.opacity = 0;
  }
}
