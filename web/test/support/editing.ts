import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import type { Point } from "../../src/editor/protocol.ts";
import { accessibilityFaults, labelled, tiles, visit } from "./browser.ts";
import { serve } from "./running.ts";

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

export const soon = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 30_000 });

/** Opens the app over a library of the host's. */
export async function visitHost(album: string, library: string, options: Parameters<typeof visit>[1] = {}) {
  const page = await visit(await serve([album, "--library", library]), options);
  await tiles(page).first().waitFor();
  await labelled(page);
  return page;
}

/** Where a point, in fractions of an element, lies in the window. */
export async function placeIn(element: Locator, [x, y]: Point): Promise<Point> {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not shown`);
  return [box.x + x * box.width, box.y + y * box.height];
}

export async function drag(element: Locator, from: Point, to: Point): Promise<void> {
  const { mouse } = element.page();
  const end = await placeIn(element, to);
  await mouse.move(...(await placeIn(element, from)));
  await mouse.down();
  await mouse.move(...end, { steps: 3 });
  await mouse.up();
}

/** The view passes axe, and is no wider than the window. */
export async function expectSound(page: Page): Promise<void> {
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}
