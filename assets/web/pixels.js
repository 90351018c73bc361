// Copying from Python's surfaces to canvases.

const OPAQUE = 0xff << 24;

// The browser need not draw what lies beneath an opaque canvas. None may be `desynchronized`: Chromium would
// show a new screen a frame before the old screen's patches had left the page.
export const contextOf = (canvas) => canvas.getContext("2d", { alpha: false });

// `surface` is in Python's memory: red, green, blue and a spare byte, which must read as opaque.
export function withPixels(surface, stride, use) {
  const view = surface.getBuffer("u8clamped");
  const image = new ImageData(view.data, stride);
  const packed = new Int32Array(view.data.buffer, view.data.byteOffset, view.data.length / 4);
  // `use` gets a function that copies an area to a canvas, which shows the surface from `left` and `top` on.
  use((context, [x, y, width, height], [left, top] = [0, 0]) => {
    for (let row = y; row < y + height; row++) {
      for (let at = row * stride + x, end = at + width; at < end; at++) packed[at] |= OPAQUE;
    }
    context.putImageData(image, -left, -top, x, y, width, height);
  });
  view.release();
}
