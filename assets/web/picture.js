// Decoding a screenshot. The browser knows formats that the game does not, such as an iPad's own.

const LONGEST_SIDE = 2600; // The reader gains nothing from more, and Safari limits the size of a canvas.

// Resolves to the picture's ImageData, or to why there is none: "large" or "damaged".
export async function decode(file, mostPixels) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    // Loading tells the size without decoding the pixels.
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    if (image.width * image.height > mostPixels) return "large";
    const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
    const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.imageSmoothingQuality = "high";
    const bitmap = await createImageBitmap(file); // Unlike the image, it refuses a file that is cut short.
    context.drawImage(bitmap, 0, 0, width, height);
    bitmap.close();
    return context.getImageData(0, 0, width, height);
  } catch {
    return "damaged";
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
