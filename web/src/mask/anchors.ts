import type { Raster } from "./outline.ts";

/** Where to write a region's name, in fractions of the photo. */
export interface Anchor {
  x: number;
  y: number;
}

/** Finds each region's deepest point. Its centre will not do: the centre of a ring lies outside it. */
export function anchors(raster: Raster): Map<number, Anchor> {
  const { width, height, ids } = raster;
  const depths = new Uint16Array(ids.length).fill(0xffff);
  // Names are wider than they are tall, so a step across counts for less than a step down.
  const [across, down] = [1, 2];

  function relax(x: number, y: number, from: -1 | 1): number {
    const i = y * width + x;
    const beside = raster.at(x + from, y) === ids[i] ? (depths[i + from] ?? 0) : 0;
    const over = raster.at(x, y + from) === ids[i] ? (depths[i + from * width] ?? 0) : 0;
    const depth = Math.min(depths[i] ?? 0, beside + across, over + down);
    depths[i] = depth;
    return depth;
  }

  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) relax(x, y, -1);
  const deepest = new Map<number, { depth: number; y: number; left: number; right: number }>();
  for (let y = height - 1; y >= 0; y--) {
    for (let x = width - 1; x >= 0; x--) {
      const depth = relax(x, y, 1);
      const best = deepest.get(raster.at(x, y));
      if (!best || depth > best.depth) deepest.set(raster.at(x, y), { depth, y, left: x, right: x });
      else if (depth === best.depth && y === best.y && x === best.left - 1) best.left = x;
    }
  }
  return new Map(
    Array.from(deepest, ([id, { y, left, right }]) => [
      id,
      { x: (left + right + 1) / 2 / width, y: (y + 0.5) / height },
    ]),
  );
}
