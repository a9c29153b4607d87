import type { Mask } from "../engine/protocol.ts";
import { Raster } from "../mask/outline.ts";

/** A new outline numbers the regions anew. This finds the ones that now hold most of each earlier one. */
export function follow(regions: number[], before: Mask | undefined, after: Mask | undefined): number[] {
  if (!before || !after || before.runs.join() === after.runs.join()) return regions;
  // A mask of another size is another analysis.
  if (before.width !== after.width || before.height !== after.height) return [];
  const [was, now] = [new Raster(before).ids, new Raster(after).ids];
  const heirs = regions.flatMap((region) => {
    const held = new Map<number, number>();
    now.forEach((id, pixel) => {
      if (was[pixel] === region) held.set(id, (held.get(id) ?? 0) + 1);
    });
    return [...held].sort(([, a], [, b]) => b - a)[0]?.[0] ?? [];
  });
  return [...new Set(heirs)];
}
