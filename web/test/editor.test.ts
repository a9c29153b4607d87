import { basename, join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import type { Point } from "../src/editor/protocol.ts";
import type { View } from "../src/engine/protocol.ts";
import { indexOnHost, makeAlbum } from "./support/album.ts";
import { closePhoto, drop, openPage, relabel, search, serveStatically, tiles, visit } from "./support/browser.ts";
import { descry, writeSite } from "./support/descry.ts";
import { button, drag, expectSound, placeIn, soon, visitHost } from "./support/editing.ts";
import { hasPhotos, seascapes } from "./support/photos.ts";
import { killAndReopen } from "./support/running.ts";

const picture = (page: Page) => page.locator(".surface .picture");
const rows = (page: Page, name = "") => page.locator(".regions > li > button", { hasText: name });
const saved = (page: Page, step: string) => button(page, `Undo: ${step}`).waitFor();
const share = (page: Page) =>
  soon(async () => Number.parseInt(await page.locator(".region-editor > p").first().innerText(), 10));

describe.runIf(hasPhotos)("the editor", () => {
  const [first = "", second = ""] = seascapes;

  test("a mouse draws, fixes, splits and merges regions, and all of it outlives the tab", async () => {
    const killed = await visit(await serveStatically(writeSite("classic")));
    await drop(killed, [first]);
    await tiles(killed).click();
    const photo = picture(killed);

    await button(killed, "Box").click();
    await drag(photo, [0.1, 0.1], [0.4, 0.4]);
    await drag(photo, [0.4, 0.4], [0.5, 0.6]);
    await expectSound(killed);
    await killed.getByLabel("Name the new region").fill("zeppelin");
    await button(killed, "Create").click();
    await share(killed).toBe(20);

    await button(killed, "Polygon").click();
    for (const corner of [
      [0.5, 0.1],
      [0.9, 0.1],
      [0.5, 0.6],
    ] as Point[])
      await killed.mouse.click(...(await placeIn(photo, corner)));
    await button(killed, "Add to “zeppelin”").click();
    await share(killed).toBe(30);

    const across = async (tool: string, y: number) => {
      await button(killed, tool).click();
      await drag(photo, [0.02, y], [0.98, y]);
    };
    await across("Eraser", 0.35);
    await share(killed).toBeLessThan(29);
    await killed.keyboard.press("Control+z");
    await share(killed).toBe(30);
    await across("Brush", 0.8);
    await share(killed).toBeGreaterThan(32);
    await killed.keyboard.press("Control+z");
    await share(killed).toBe(30);

    await across("Split", 0.35);
    await soon(() => rows(killed, "zeppelin").count()).toBe(2);
    await button(killed, "Select").click();
    await killed.keyboard.down("Shift");
    await killed.mouse.click(...(await placeIn(photo, [0.3, 0.2])));
    await killed.keyboard.up("Shift");
    await button(killed, "Merge").click();
    await share(killed).toBe(30);
    await button(killed, "Undo: outline").click();
    await saved(killed, "split");
    await button(killed, "Redo: outline").click();
    await saved(killed, "outline");

    const page = await killAndReopen(killed);
    await rows(page, "zeppelin").click();
    await share(page).toBe(30);
    await page.keyboard.press("Control+z");
    await saved(page, "split");
    await closePhoto(page);
    expect(await search(page, "two zeppelins")).toEqual([basename(first)]);
  });

  test("a keyboard alone judges, zooms and draws, over the host's library", async () => {
    const album = makeAlbum({ A: [first] });
    const library = indexOnHost(album);
    const page = await visitHost(album, library, { colorScheme: "dark" });
    const press = async (keys: string) => {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
    };
    await tiles(page).press("Enter");
    const [largest, next] = await Promise.all([0, 1].map((i) => rows(page).nth(i).locator(".name").innerText()));

    await press("ArrowDown c");
    await saved(page, `confirm “${largest}”`);
    await press("ArrowDown x");
    await saved(page, `reject “${next}”`);
    await press("l k i t e Enter");
    await saved(page, "relabel “kite”");

    const before = await placeIn(picture(page), [0, 0]);
    await press("+ +");
    await button(page, "225%").waitFor();
    const [zoomed] = await placeIn(picture(page), [0, 0]);
    await press("Shift+ArrowRight");
    await soon(async () => (await placeIn(picture(page), [0, 0]))[0]).toBeCloseTo(zoomed - 80, 0);
    await press("0");
    await soon(() => placeIn(picture(page), [0, 0])).toEqual(before);

    await press(`r Space ${"ArrowRight ArrowDown ".repeat(8)}Space`);
    await page.locator(".prompt .field:focus").waitFor();
    await press("b u o y Enter");
    await saved(page, "relabel “buoy”");
    await press("g ?");
    await page.getByText("Show or hide boxes").waitFor();
    expect(await page.locator(".bounds").count()).toBeGreaterThan(2);
    await expectSound(page);

    const view: View = JSON.parse(descry(["show", join(album, "A", basename(first)), "--json", "--library", library]));
    expect(view.edits?.map((edit) => edit.verdict)).toEqual(["confirm", "reject", "relabel", "relabel"]);
    const buoy = view.regions.find((region) => region.labels[0]?.concept === "buoy");
    expect(buoy?.box).toEqual([0.5, 0.5, 0.7, 0.7].map((side) => expect.closeTo(side, 2)));
  });

  test("fingers pinch without drawing, paint a region, and merge by tapping", async () => {
    const album = makeAlbum({ A: [first] });
    const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
    const page = await visitHost(album, indexOnHost(album), phone);
    await tiles(page).tap();
    await button(page, "Brush").tap();
    const session = await page.context().newCDPSession(page);
    async function swipe(...moments: Point[][]) {
      for (const [i, fingers] of moments.entries()) {
        const places = await Promise.all(fingers.map((finger) => placeIn(page.locator(".surface"), finger)));
        const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", { type: i > 0 ? "touchMove" : "touchStart", touchPoints });
      }
      // A finger that lifts while moving starts a fling, and Chromium spends the next tap on stopping it.
      await page.waitForTimeout(200);
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    const spread = (half: number): Point[] => [-half, half].map((x) => [0.5 + x, 0.5]);
    const width = async () => (await picture(page).boundingBox())?.width ?? 0;

    const fitted = await width();
    await swipe(spread(0.1), spread(0.15), spread(0.2));
    await soon(async () => (await width()) / fitted).toBeCloseTo(2, 1);
    expect(await page.locator(".drawn-brush").count()).toBe(0);

    await swipe([[0.3, 0.5]], [[0.5, 0.5]], [[0.7, 0.5]]);
    await page.getByLabel("Name the new region").fill("wake");
    await expectSound(page);
    await button(page, "Create").tap();
    await saved(page, "relabel “wake”");
    const count = await rows(page).count();
    await button(page, "Merge with…").tap();
    await rows(page).first().tap();
    await button(page, "Merge").tap();
    await soon(() => rows(page).count()).toBe(count - 1);
    expect(await rows(page).first().innerText()).toMatch(/wake\s+confirmed/);
  });

  test("labels are reviewed, given to many photos, and renamed into one", async () => {
    const page = await visit(await serveStatically(writeSite("classic")));
    await drop(page, seascapes);

    await openPage(page, "Review");
    const left = async () => Number.parseInt(await page.getByText(/labels to check/).innerText(), 10);
    const doubt = async () => Math.abs(Number.parseInt(await page.locator(".certainty").innerText(), 10) - 50);
    const [total, doubts] = [await left(), [await doubt()]];
    for (const answered of [1, 2, 3]) {
      await page.keyboard.press("y");
      await soon(left).toBe(total - answered);
      doubts.push(await doubt());
    }
    expect(doubts).toEqual(doubts.toSorted((a, b) => a - b));
    await page.keyboard.press("z");
    await soon(left).toBe(total - 2);
    await page.getByLabel("Another label").fill("zepelin");
    await button(page, "Relabel").click();
    await soon(left).toBe(total - 3);
    await expectSound(page);

    await openPage(page, "Photos");
    for (const photo of [first, second]) await page.getByLabel(`Select ${basename(photo)}`).check();
    await page.getByLabel("The label").fill("our holiday");
    await button(page, "Add label").click();
    await page.getByText("Gave “our holiday” to 2 photos.").waitFor();
    await expectSound(page);
    await button(page, "Undo").click();
    await button(page, "Redo").click();
    await button(page, "Undo").waitFor();
    expect((await search(page, "our holiday")).sort()).toEqual([first, second].map((photo) => basename(photo)).sort());
    const [misspelt] = await search(page, "zepelin");
    const other = seascapes.find((photo) => basename(photo) !== misspelt) ?? "";
    await openPage(page, "Photos");
    await relabel(page, other, "zeppelin");

    await openPage(page, "Labels");
    const own = () => page.getByRole("region", { name: "Your words" }).getByRole("button").allInnerTexts();
    await button(page, "zepelin 1").click();
    await page.getByLabel("A new name").fill("zeppelin");
    await button(page, "Rename").click();
    await soon(own).toEqual(["our holiday 2", "zeppelin 2"]);
    await expectSound(page);
    await page.reload();
    await soon(own).toEqual(["our holiday 2", "zeppelin 2"]);
  });
});
