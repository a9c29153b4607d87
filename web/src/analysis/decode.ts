/** A photo as the browser decoded it: upright and in sRGB. */
export interface Decoded {
  pixels: ImageData;
  photoWidth: number;
  photoHeight: number;
  thumbnail: Blob;
}

/**
 * The browser reduces a photo only to this many times the working size. The engine's area average does
 * the rest, as on the host, and hides the browser's filter. An odd factor rounds to the host's size.
 */
const oversampling = 3;

export async function decode(file: Blob, workingSide: number): Promise<Decoded> {
  const bitmap = await createImageBitmap(file);
  try {
    const reduced = reduce(bitmap, workingSide * oversampling);
    const { width, height } = reduced.canvas;
    return {
      pixels: reduced.getImageData(0, 0, width, height),
      photoWidth: bitmap.width,
      photoHeight: bitmap.height,
      thumbnail: await reduce(reduced.canvas, workingSide).canvas.convertToBlob({ type: "image/jpeg", quality: 0.7 }),
    };
  } finally {
    bitmap.close();
  }
}

function reduce(source: ImageBitmap | OffscreenCanvas, longSide: number): OffscreenCanvasRenderingContext2D {
  const long = Math.max(source.width, source.height, longSide);
  const width = Math.max(Math.round((source.width * longSide) / long), 1);
  const height = Math.max(Math.round((source.height * longSide) / long), 1);
  // willReadFrequently keeps the canvas off the GPU, whose filters differ from one machine to the next.
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no memory for a canvas");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, width, height);
  return context;
}
