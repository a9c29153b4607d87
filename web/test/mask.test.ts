import { expect, test } from "vitest";
import { anchors } from "../src/mask/anchors.ts";
import { outline, Raster } from "../src/mask/outline.ts";

function raster(width: number, height: number, regionAt: (x: number, y: number) => number): Raster {
  const runs = Array.from({ length: width * height }, (_, i) => [regionAt(i % width, Math.floor(i / width)), 1]);
  return new Raster({ width, height, runs: runs.flat() });
}

/** The signed area of each loop of a path. A hole's is negative. */
function areas(path: string): number[] {
  return path
    .split("Z")
    .slice(0, -1)
    .map((loop) => {
      const points = loop
        .slice(1)
        .split(" ")
        .map((point) => point.split(",").map(Number));
      return points.reduce((sum, [x = 0, y = 0], i) => {
        const [nextX = 0, nextY = 0] = points[(i + 1) % points.length] ?? [];
        return sum + (x * nextY - nextX * y) / 2;
      }, 0);
    });
}

const island = raster(60, 40, (x, y) => (x >= 20 && x < 40 && y >= 10 && y < 30 ? 2 : 1));

test("an outline keeps the frame's corners, and a region's holes", () => {
  const [frame, hole] = areas(outline(island, [1]));
  expect(frame).toBe(60 * 40);
  expect(hole).toBeCloseTo(-20 * 20, -1);
});

test("regions outlined together have no line between them", () => {
  expect(areas(outline(island, [1, 2]))).toEqual([60 * 40]);
});

test("parts that meet only at a corner are outlined apart", () => {
  const board = raster(40, 40, (x, y) => (x < 20 === y < 20 ? 1 : 2));
  expect(areas(outline(board, [1]))).toHaveLength(2);
});

test("a ring's name lies on the ring, and not in its hole", () => {
  const places = anchors(island);
  expect([...places.keys()].sort()).toEqual([1, 2]);
  for (const [id, { x, y }] of places) expect(island.at(Math.floor(x * 60), Math.floor(y * 40))).toBe(id);
});
