import { basename } from "node:path";
import { expect } from "vitest";
import type { View } from "../../src/engine/protocol.ts";
import { Raster } from "../../src/mask/outline.ts";

function bestLabels(view: View): (string | undefined)[] {
  return Array.from(new Raster(view.mask).ids, (id) => view.regions[id - 1]?.labels[0]?.concept);
}

/** The share of pixels whose best label is the same on the host and in the browser, over all the photos. */
export function agreement(host: View[], browser: Map<string, View>): number {
  let [same, all] = [0, 0];
  for (const ours of host) {
    const theirs = browser.get(basename(ours.path));
    if (!theirs) throw new Error(`the browser has no record of ${ours.path}`);
    const frame = ({ recogniser, width, height, mask }: View) => [recogniser, width, height, mask.width, mask.height];
    expect(frame(theirs), ours.path).toEqual(frame(ours));
    const labels = bestLabels(theirs);
    same += bestLabels(ours).filter((label, pixel) => label === labels[pixel]).length;
    all += labels.length;
  }
  return same / all;
}
