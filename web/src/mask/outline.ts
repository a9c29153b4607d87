import type { Mask } from "../engine/protocol.ts";

type Point = [x: number, y: number];

/** A mask decoded for drawing: a region id for each pixel. */
export class Raster {
  readonly width: number;
  readonly height: number;
  readonly ids: Uint16Array;

  constructor({ width, height, runs }: Mask) {
    this.width = width;
    this.height = height;
    this.ids = new Uint16Array(width * height);
    for (let run = 0, start = 0; run < runs.length; run += 2) {
      const end = start + (runs[run + 1] ?? 0);
      this.ids.fill(runs[run] ?? 0, start, end);
      start = end;
    }
  }

  /** The region at a pixel, or 0 outside the frame. */
  at(x: number, y: number): number {
    return x < 0 || y < 0 || x >= this.width || y >= this.height ? 0 : (this.ids[y * this.width + x] ?? 0);
  }
}

/** An SVG path around some regions taken together, holes included, in the mask's pixels. Fill it even-odd. */
export function outline(raster: Raster, regions: readonly number[]): string {
  const chosen = new Uint8Array(Math.max(0, ...regions) + 1);
  for (const region of regions) chosen[region] = 1;
  const inside = (x: number, y: number) => chosen[raster.at(x, y)] === 1;
  const walkedTop = new Uint8Array(raster.ids.length);
  let path = "";
  for (let y = 0; y < raster.height; y++) {
    for (let x = 0; x < raster.width; x++) {
      if (walkedTop[y * raster.width + x] || !inside(x, y) || inside(x, y - 1)) continue;
      const loop = walk(x, y, inside, (left, top) => {
        walkedTop[top * raster.width + left] = 1;
      });
      path += `M${smooth(loop, raster).join(" ")}Z`;
    }
  }
  return path;
}

/** Follows pixel sides from a pixel's top left corner, with the inside on the right hand. */
function walk(
  startX: number,
  startY: number,
  inside: (x: number, y: number) => boolean,
  onTopSide: (x: number, y: number) => void,
): Point[] {
  const loop: Point[] = [];
  let [x, y, dx, dy] = [startX, startY, 1, 0];
  do {
    loop.push([x, y]);
    if (dx === 1) onTopSide(x, y);
    x += dx;
    y += dy;
    const aheadRight = inside(x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
    const aheadLeft = inside(x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
    if (!aheadRight) [dx, dy] = [-dy, dx];
    else if (aheadLeft) [dx, dy] = [dy, -dx];
  } while (x !== startX || y !== startY || dx !== 1);
  return loop;
}

/** Takes the stairs out of a loop. Points on the frame stay on it. */
function smooth(loop: Point[], { width, height }: Raster): Point[] {
  const weights = [1, 2, 3, 2, 1];
  return loop.map((point, i) => {
    if (point[0] % width === 0 || point[1] % height === 0) return point;
    let [x, y] = [0, 0];
    weights.forEach((weight, offset) => {
      const near = loop[(i + offset - 2 + loop.length) % loop.length] ?? point;
      x += weight * near[0];
      y += weight * near[1];
    });
    return [Math.round(x / 0.9) / 10, Math.round(y / 0.9) / 10];
  });
}
