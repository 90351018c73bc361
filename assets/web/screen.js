// The game's pixels in the page. `Screen` in minewise/web/screen.py is the Python side of this.

const element = (id) => document.getElementById(id);
const OPAQUE = 0xff << 24;

// `pixels` is a surface in Python's memory: red, green, blue and a spare byte, which must read as opaque.
function copy(context, pixels, stride, x, y, width, height) {
  const view = pixels.getBuffer("u8clamped");
  const { buffer, byteOffset, length } = view.data;
  const packed = new Int32Array(buffer, byteOffset, length / 4);
  for (let row = y; row < y + height; row++) {
    for (let at = row * stride + x, end = at + width; at < end; at++) packed[at] |= OPAQUE;
  }
  context.putImageData(new ImageData(view.data, stride), 0, 0, x, y, width, height);
  view.release();
}

export class Screen {
  // Asked for before SDL does. The browser then need not draw what lies beneath them.
  #main = element("canvas").getContext("2d", { alpha: false });
  #sheet = element("sheet").getContext("2d", { alpha: false });

  // In device pixels, with their density.
  measure() {
    const { width, height } = this.#main.canvas.getBoundingClientRect();
    return [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio), devicePixelRatio];
  }

  present(...part) {
    copy(this.#main, ...part);
  }

  resizeSheet(width, height) {
    Object.assign(this.#sheet.canvas, { width, height });
  }

  loadSheet(...part) {
    copy(this.#sheet, ...part);
  }

  frameSheet(x, y, width, height, border, colour) {
    const css = (pixels) => `${pixels / devicePixelRatio}px`;
    const [left, top, padding] = [x, y, border].map(css);
    const place = { left, top, width: css(width), height: css(height), padding, borderRadius: padding };
    Object.assign(element("slide").style, place, { display: "block", background: colour });
  }

  // From the corner of the frame's opening. The browser moves and scales it with no help from Python.
  placeSheet(x, y, scale) {
    this.#sheet.canvas.style.transform = `scale(${1 / devicePixelRatio}) translate(${x}px, ${y}px) scale(${scale})`;
  }

  hideSheet() {
    element("slide").style.display = "none";
  }
}
