import { appendFileSync, copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Front } from "../src/library/published.ts";
import { indexOnHost } from "../test/support/album.ts";
import { dragIn, search, serveStatically, shownNames, tiles, visit } from "../test/support/browser.ts";
import { newFolder, writeSite } from "../test/support/descry.ts";
import { data, photosIn } from "../test/support/photos.ts";
import { watch } from "./watch.ts";

const hour = 3_600_000;

/** Fills a folder with some photos, over and over. A few bytes past its end make each copy a photo of its own. */
function folderOf(photos: string[], count: number): string {
  const folder = newFolder();
  for (let i = 0; i < count; i++) {
    copyFileSync(photos[i % photos.length] as string, join(folder, `${i}.jpg`));
    appendFileSync(join(folder, `${i}.jpg`), String(i));
  }
  return folder;
}

async function analyse(page: Page, folder: string, count: number) {
  await dragIn(page, [folder]);
  // Playwright's own looks would be tasks on the main thread.
  await page.evaluate(
    async (heading) => {
      while (document.querySelector("h2")?.textContent !== heading) await new Promise((wake) => setTimeout(wake, 500));
    },
    `${count.toLocaleString("en-GB")} photos`,
  );
}

/** Copies the stored photos under new ids and dates, up to a total. */
function multiply(page: Page, total: number) {
  return page.evaluate(async (total) => {
    const settled = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await settled(indexedDB.open("descry"));
    const names = ["photos", "records", "thumbnails"];
    const [rows = [], ...parts] = await Promise.all(
      names.map((name) => settled(database.transaction(name).objectStore(name).getAll())),
    );
    for (let copy = 1; copy * rows.length < total; copy++) {
      const writing = database.transaction(names, "readwrite");
      for (const [i, row] of rows.entries()) {
        const n = copy * rows.length + i;
        const [id, path] = [String(n).padStart(64, "0"), `${copy}/${i}.jpg`];
        const facts = { taken: new Date(1.2e12 + n * 1e7).toISOString().slice(0, 19) };
        writing.objectStore("photos").put({ ...row, id, path, paths: [path], facts, revision: 1e6 + n });
        for (const [part, values] of parts.entries()) writing.objectStore(names[part + 1] ?? "").put(values[i], id);
      }
      await new Promise((done) => writing.addEventListener("complete", done));
    }
    database.close();
  }, total);
}

async function timed(what: string, work: () => Promise<unknown>) {
  const began = performance.now();
  await work();
  console.info(`${what}: ${((performance.now() - began) / 1000).toFixed(2)} s`);
}

async function measure(what: string, page: Page, work: () => Promise<unknown>) {
  const found = await watch(page, work);
  console.info(`${what}: ${JSON.stringify(found)}`);
  expect.soft(found.tasks, what).toBeGreaterThan(100);
  expect.soft(found.over50OnProcessor, what).toBe(0);
}

async function open(): Promise<Page> {
  const page = await visit(await serveStatically(writeSite("classic")));
  page.setDefaultTimeout(hour);
  return page;
}

test("1,000 photos are analysed, and grown to 20,000", { timeout: hour }, async () => {
  const page = await open();
  const places = readdirSync(join(data, "places"), { recursive: true, encoding: "utf8" });
  const folder = folderOf(
    places.filter((path) => path.endsWith(".jpg")).map((path) => join(data, "places", path)),
    1000,
  );
  await measure("Analysing 1,000", page, () => analyse(page, folder, 1000));

  await multiply(page, 20_000);
  async function reopen() {
    await page.reload();
    await page.locator(".tile img").first().waitFor();
  }
  await timed("Opening 20,000 with no index", reopen);
  const savedBytes = () =>
    page.evaluate(async () => {
      const opening = indexedDB.open("descry");
      await new Promise((done) => opening.addEventListener("success", done));
      const reading = opening.result.transaction("library").objectStore("library").get("index");
      await new Promise((done) => reading.addEventListener("success", done));
      return reading.result?.size ?? 0;
    });
  await expect.poll(savedBytes, { timeout: hour, interval: 2000 }).toBeGreaterThan(2e7);
  await timed("Opening 20,000 with their index", reopen);

  await timed("Searching 20,000", () => search(page, "sky above water, no people"));
});

test("50,000 photos are scrolled", { timeout: hour }, async () => {
  const site = writeSite("classic", "--library", indexOnHost(...photosIn("scenes/test/images", 50)));
  const path = join(site, "gallery/gallery.json");
  const front: Front = JSON.parse(readFileSync(path, "utf8"));
  const { ids, aspects } = front.answers.browse;
  const copies = Array.from({ length: 1000 }, (_, copy) => copy);
  front.answers.browse = {
    ids: copies.flatMap((copy) => ids.map((id) => `${id}~${copy}`)),
    aspects: copies.flatMap(() => aspects),
    months: copies
      .slice(0, 250)
      .map((n) => ({ key: new Date(Date.UTC(2025, -n)).toISOString().slice(0, 7), photos: 200, cover: "" })),
    folders: [],
  };
  writeFileSync(path, JSON.stringify(front));
  const page = await visit(await serveStatically(site, { requests: [], rewrite: (url) => url.replace(/~\d+/, "") }));
  await page.getByRole("heading", { name: "50,000 photos" }).waitFor();
  await shownNames(page);

  // The scrollbar is dragged from end to end, and then the wheel is turned.
  await measure("Scrolling 50,000", page, () =>
    page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      for (let step = 1; step <= 200; step++) {
        scrollTo(0, (document.body.scrollHeight * step) / 200);
        await frame();
      }
      for (let step = 0; step < 300; step++) {
        scrollBy(0, -100);
        await frame();
      }
    }),
  );
  expect(await tiles(page).count()).toBeLessThan(100);
});

test("large photos are analysed", { timeout: hour }, async () => {
  const page = await open();
  const large = photosIn("formats/photos/large").filter((path) => path.endsWith(".jpg"));
  const folder = folderOf(large, 60);
  await measure("Analysing 60 large", page, () => analyse(page, folder, 60));
});
