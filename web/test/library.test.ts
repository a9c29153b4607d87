import { copyFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  accessibilityFaults,
  closePhoto,
  drop,
  openLargestRegion,
  openPage,
  relabel,
  search,
  serveStatically,
  shownNames,
  storedViews,
  tiles,
  visit,
} from "./support/browser.ts";
import { newFolder, writeSite } from "./support/descry.ts";
import { hasPhotos, seascapes } from "./support/photos.ts";

describe.runIf(hasPhotos)("the browser's library", () => {
  const site = writeSite("classic");
  const [first = "", second = ""] = seascapes;

  async function openWithPhotos(options = {}) {
    const page = await visit(await serveStatically(site), options);
    await drop(page, [first, second]);
    return page;
  }

  test("photos, thumbnails and edits outlast the tab, and a renamed copy is the same photo", async () => {
    const closed = await openWithPhotos();
    await relabel(closed, first, "zeppelin shed");
    const page = await closed.context().newPage();
    const address = closed.url();
    await closed.close();
    await page.goto(address);

    await expect.poll(() => tiles(page).count(), { timeout: 60_000 }).toBe(2);
    const width = () =>
      tiles(page)
        .first()
        .locator("img")
        .evaluate((image: HTMLImageElement) => image.naturalWidth);
    await expect.poll(width).toBeGreaterThan(200);
    expect(await search(page, "zeppelin shed")).toEqual([basename(first)]);

    const copy = join(newFolder(), "renamed.jpg");
    copyFileSync(first, copy);
    await drop(page, [copy]);
    expect((await storedViews(page)).size).toBe(2);
    expect(await search(page, "zeppelin shed")).toEqual([basename(first)]);
  });

  test("a label can be confirmed, rejected and restored", async () => {
    const page = await openWithPhotos();
    const row = await openLargestRegion(page, first);
    const name = () => row.locator(".name").innerText();
    const original = await name();
    await row.getByRole("button", { name: "Confirm", exact: true }).click();
    await row.getByText("confirmed").waitFor();
    await row.getByRole("button", { name: "Reject" }).click();
    await expect.poll(name).not.toBe(original);
    await page.getByRole("button", { name: /^Undo: reject/ }).click();
    await row.getByText("confirmed").waitFor();
    expect(await name()).toBe(original);
  });

  test("two tabs that edit one photo keep both edits", async () => {
    const page = await openWithPhotos();
    const other = await page.context().newPage();
    await other.goto(page.url());
    await tiles(other).first().waitFor();
    await relabel(page, first, "kite");
    await relabel(other, first, "lantern");
    const edits = (await storedViews(page)).get(basename(first))?.edits;
    expect(edits?.map((edit) => edit.concept)).toEqual(["kite", "lantern"]);
    await page.getByTitle(basename(first)).getByText("lantern").waitFor();
  });

  test("on a full disk a photo is reported as not saved, and can be added once there is room", async () => {
    const page = await visit(await serveStatically(site));
    const quota = await page.context().newCDPSession(page);
    await quota.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 1 });
    await drop(page, [first]);
    expect(await page.locator(".failures li").allTextContents()).toEqual([expect.stringMatching(/not saved.*full/)]);
    await quota.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin });
    await drop(page, [first]);
    expect(await search(page, "sky")).toEqual([basename(first)]);
  });

  test("a damaged record costs one photo, which adding it again mends", async () => {
    const page = await openWithPhotos();
    await relabel(page, first, "kite");
    const id = (await storedViews(page)).get(basename(first))?.id;
    await page.evaluate(async (key) => {
      const opening = indexedDB.open("descry");
      await new Promise((done) => opening.addEventListener("success", done));
      const writing = opening.result.transaction("records", "readwrite");
      writing.objectStore("records").put(new Uint8Array(9), key);
      await new Promise((done) => writing.addEventListener("complete", done));
    }, id);
    await page.reload();
    expect(await page.locator(".failures li").innerText()).toContain(basename(first));
    await expect.poll(() => shownNames(page)).toEqual([basename(second)]);
    await drop(page, [first]);
    expect(await search(page, "kite")).toEqual([basename(first)]);
  });

  test("a removed photo stays removed", async () => {
    const page = await openWithPhotos();
    page.on("dialog", (question) => question.accept());
    await page.getByTitle(basename(first)).click();
    await page.getByRole("button", { name: "Remove from Descry" }).click();
    await expect.poll(() => shownNames(page)).toEqual([basename(second)]);
    await page.reload();
    await tiles(page).first().waitFor();
    expect(await shownNames(page)).toEqual([basename(second)]);
  });

  test("a library from a newer release is refused, and not touched", async () => {
    const page = await visit(await serveStatically(site));
    const newer = await page.context().newPage();
    await newer.goto(new URL("icon.svg", page.url()).href);
    await newer.evaluate(() => new Promise((done) => indexedDB.open("descry", 999).addEventListener("success", done)));
    // The first tab gives way, and reloads itself.
    expect(await page.getByRole("alert").innerText()).toContain("saved by a newer Descry");
    expect(await page.evaluate(() => indexedDB.databases())).toEqual([{ name: "descry", version: 999 }]);
  });

  test("a keyboard alone can search, step through results and come back", async () => {
    const page = await openWithPhotos();
    await page.keyboard.press("/");
    await page.keyboard.type("sky ");
    await page.locator(".reading").getByText("sky", { exact: true }).waitFor();
    const [best, next] = await shownNames(page);
    const focused = () => page.evaluate(() => (document.activeElement as HTMLElement).title);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    expect(await focused()).toBe(next);
    await page.keyboard.press("x");
    await page.getByText("1 selected").waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Home");
    expect(await focused()).toBe(best);
    await page.keyboard.press("Enter");
    await page.getByRole("dialog", { name: best }).waitFor();
    await page.keyboard.press("ArrowRight");
    await page.getByRole("dialog", { name: next }).waitFor();
    await closePhoto(page);
    expect(await focused()).toBe(best);
  });

  test.each([
    { colorScheme: "light", viewport: { width: 1280, height: 800 } },
    { colorScheme: "dark", viewport: { width: 360, height: 740 } },
  ] as const)("each view fits and passes axe: $colorScheme, $viewport.width wide", async (options) => {
    const page = await visit(await serveStatically(site), options);
    async function check() {
      expect(await accessibilityFaults(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        options.viewport.width,
      );
    }
    await check();
    await drop(page, [first, second]);
    await check();
    for (const [title, content] of Object.entries({ Browse: "Dates", Library: "Storage", Photos: "2 photos" })) {
      await openPage(page, title);
      await page.getByRole("heading", { name: content }).waitFor();
      await check();
    }
    await search(page, "watre");
    await check();
    const [found = ""] = await search(page, "sky");
    await check();
    await page.getByRole("checkbox").first().click();
    await page.getByRole("button", { name: "Export" }).last().click();
    await check();
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Clear the selection" }).click();
    await openLargestRegion(page, found);
    await check();
  });
});
