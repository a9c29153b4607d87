import { copyFileSync, readdirSync, readFileSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { backUpOnHost, makeAlbum } from "./support/album.ts";
import {
  closePhoto,
  download,
  drop,
  type Host,
  labelled,
  openLargestRegion,
  openPage,
  relabel,
  restore,
  search,
  serveStatically,
  shownNames,
  storedViews,
  tiles,
  visit,
} from "./support/browser.ts";
import { descry, newFolder, root, writeSite } from "./support/descry.ts";
import { hasPhotos, photosIn, seascapes } from "./support/photos.ts";
import { killAndReopen } from "./support/running.ts";

/** Puts photos in a folder of the page's private file system, which a test can hand over with no dialog to answer. */
async function stock(page: Page, folder: string, photos: string[]) {
  const files = photos.map((photo) => [basename(photo), readFileSync(photo, "base64")] as const);
  await page.evaluate(
    async ([name, files]) => {
      const album = await (await navigator.storage.getDirectory()).getDirectoryHandle("Album", { create: true });
      const inner = await album.getDirectoryHandle(name, { create: true });
      for (const [file, content] of files) {
        const writer = await (await inner.getFileHandle(file, { create: true })).createWritable();
        await writer.write(Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)));
        await writer.close();
      }
      Object.assign(window, { showDirectoryPicker: async () => album });
    },
    [folder, files] as const,
  );
}

async function lacksOriginal(page: Page, name: string): Promise<boolean> {
  await page.getByTitle(name).click();
  const saved = await download(page.getByRole("button", { name: "Download" }));
  const reduced = saved.includes("(reduced)");
  await expect.poll(() => page.getByText("original file is not at hand").count()).toBe(Number(reduced));
  await closePhoto(page);
  return reduced;
}

describe.runIf(hasPhotos)("keeping a library", () => {
  const site = writeSite("classic");
  const [first = "", second = "", third = ""] = seascapes;

  test("a followed folder pauses, resumes after the tab is killed, and gives up its new photos", async () => {
    const killed = await visit(await serveStatically(site), { onDisk: true });
    await stock(killed, "A", [first]);
    await stock(killed, "B", photosIn("scenes/test/images", 15));
    await killed.getByRole("button", { name: "Choose a folder" }).click();
    await killed.getByText(/minutes? left/).waitFor();
    await killed.getByRole("button", { name: "Pause" }).click();
    await killed.locator(".waiting canvas[width]").first().waitFor();
    await relabel(killed, first, "zeppelin");
    expect(await search(killed, "zeppelin")).toEqual([basename(first)]);
    expect((await storedViews(killed)).size).toBeLessThan(16);
    await openPage(killed, "Photos");

    const page = await killAndReopen(killed);
    await page.getByRole("heading", { name: "16 photos" }).waitFor();
    await labelled(page);
    expect(await search(page, "zeppelin")).toEqual([basename(first)]);
    expect(await lacksOriginal(page, basename(first))).toBe(false);

    await stock(page, "C", [first, second]);
    await page.evaluate(async () => {
      const album = await (await navigator.storage.getDirectory()).getDirectoryHandle("Album");
      await album.removeEntry("A", { recursive: true });
    });
    await openPage(page, "Library");
    await page.getByRole("button", { name: "Look for new photos" }).click();
    await page.locator("dd").getByText("17", { exact: true }).first().waitFor();
    await labelled(page);
    const each = await page.locator("dl > div", { hasText: "For each photo" }).locator("dd").innerText();
    expect(each).toMatch(/^[1-4]\d(\.\d)? KB$/);
    expect((await search(page, 'in folder "C"')).sort()).toEqual([first, second].map((path) => basename(path)).sort());
    expect(await search(page, 'in folder "A"')).toEqual([]);
  });

  test("a dropped folder asks for permission on the next visit, and says what is missing until then", async () => {
    const page = await visit(await serveStatically(site), { onDisk: true });
    await drop(page, [makeAlbum({ ".": [first] })]);
    const address = page.url();
    await page.goto("about:blank");
    await page.goto(address);
    await page.getByRole("button", { name: "Reconnect Album" }).waitFor();
    expect(await lacksOriginal(page, basename(first))).toBe(true);
  });

  test("without handles, choosing the folder again links the originals by their content", async () => {
    const page = await visit(await serveStatically(site));
    await page.addInitScript(() => Object.assign(window, { showDirectoryPicker: undefined }));
    const album = makeAlbum({ ".": [first, second] });
    async function choose(button: string) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByTitle(button).click()]);
      await chooser.setFiles(album);
    }
    await page.reload();
    await choose("Add a folder");
    await page.getByRole("heading", { name: "2 photos" }).waitFor();
    await page.reload();
    expect(await lacksOriginal(page, basename(first))).toBe(true);
    await relabel(page, first, "zeppelin");

    renameSync(join(album, basename(first)), join(album, "renamed.jpg"));
    await choose("Add a folder");
    await page.getByText("Found 2 photos that the library has already").waitFor();
    expect(await search(page, "zeppelin")).toEqual([basename(first)]);
    expect(await lacksOriginal(page, basename(first))).toBe(false);
  });

  test("an edit that a full disk refuses is reported, and is not shown as made", async () => {
    const page = await visit(await serveStatically(site));
    await drop(page, [first]);
    // Chromium heeds a lowered quota only before its first write, so the refusal is staged.
    for (const worker of page.workers()) {
      await worker.evaluate(() => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException("", "QuotaExceededError");
        };
      });
    }
    const row = await openLargestRegion(page, first);
    await row.getByLabel("Another label").fill("zeppelin");
    await row.getByRole("button", { name: "Relabel" }).click();
    await page.getByText(/not saved.*full/i).waitFor();
    await page.goBack();
    expect([await search(page, "zeppelin"), await search(page, "sky")]).toEqual([[], [basename(first)]]);
  });

  test("one backup moves a library to the host and on to another browser, and a damaged one loses nothing", async () => {
    const address = await serveStatically(site);
    const page = await visit(address);
    await drop(page, [first, second]);
    await relabel(page, first, "zeppelin");
    await openPage(page, "Library");
    const fromBrowser = await download(page.getByRole("button", { name: "Save a backup" }));

    const library = join(newFolder(), "library");
    descry(["restore", fromBrowser, "--library", library]);
    descry(["define", "airship", "zeppelin", "--library", library]);
    const fromHost = backUpOnHost(library);

    const other = await visit(address);
    await drop(other, [first, third]);
    await relabel(other, first, "lantern");
    expect(await restore(other, first)).toContain("not a Descry backup");
    const cut = join(newFolder(), "cut.descry");
    copyFileSync(fromHost, cut);
    truncateSync(cut, readFileSync(cut).length - 5000);
    await other.reload();
    expect(await restore(other, cut)).toContain("cut short");
    await other.reload();
    expect(await restore(other, fromHost)).toBe("Restored 2 photos.");
    const views = await storedViews(other);
    expect(views.get(basename(first))?.edits?.map((edit) => edit.concept)).toEqual(["zeppelin", "lantern"]);
    expect(views.get(basename(second))).toEqual((await storedViews(page)).get(basename(second)));
    await search(other, "airship or sky");
    await expect.poll(() => tiles(other).locator("img").count()).toBe(3);
  });

  test("it labels and searches offline, and takes up a new release without breaking a tab of the old", async () => {
    const [copy, host]: [string, Host] = [writeSite("classic"), { requests: [] }];
    const page = await visit(await serveStatically(copy, host));
    await page.evaluate(() => navigator.serviceWorker.ready);
    host.down = true;
    await page.reload();
    await drop(page, [first]);
    expect(await search(page, "sky")).toEqual([basename(first)]);

    // The new release renames each script, and takes the old ones away.
    const scripts = readdirSync(join(copy, "assets")).filter((name) => name.endsWith(".js"));
    const renamed = (name: string) => name.replace(/^(assets\/.*)\.js$/, "$1.2.js");
    for (const name of ["index.html", "offline.js", ...scripts.map((script) => `assets/${script}`)]) {
      const text = readFileSync(join(copy, name), "utf8")
        .replace('RELEASE = "', "$&2")
        .replace('lang="', 'id="new" $&');
      renameSync(join(copy, name), join(copy, renamed(name)));
      const next = scripts.reduce((all, script) => all.replaceAll(script, script.replace(/js$/, "2.js")), text);
      writeFileSync(join(copy, renamed(name)), next);
    }
    host.down = false;
    const updated = await page.context().newPage();
    await updated.goto(page.url());
    await expect.poll(() => shownNames(updated), { timeout: 60_000 }).toEqual([basename(first)]);
    const releases = () => updated.evaluate(async () => (await caches.keys()).length);
    await expect.poll(releases, { timeout: 60_000 }).toBe(2);
    const settled = async () => {
      const registration = await navigator.serviceWorker.ready;
      return !registration.installing && !registration.waiting;
    };
    await expect.poll(() => updated.evaluate(settled), { timeout: 60_000 }).toBe(true);
    await openPage(page, "Library");
    await page.getByRole("heading", { name: "Storage" }).waitFor();
    host.down = true;
    await updated.reload();
    await tiles(updated).first().waitFor();
    expect(await updated.locator("html#new").count()).toBe(1);
  });

  test("the page is usable after 200 KB, and each Go module is at most 3 MB, gzipped", async () => {
    const host: Host = { requests: [] };
    const page = await visit(await serveStatically(site, host), { serviceWorkers: "block" });
    const gzipped = (path: string) => gzipSync(readFileSync(join(site, path.replace(/\/$/, "index.html")))).length;
    await page.route("**/*.wasm", () => undefined);
    host.requests.length = 0;
    await page.reload();
    await page.locator("input[type=file]").first().setInputFiles(first);
    await page.locator(".tile canvas[width]").waitFor();
    const pageBytes = host.requests.reduce((sum, path) => sum + gzipped(path), 0);
    const modules = readdirSync(join(root, "web/generated")).filter((name) => name.endsWith(".wasm"));
    const sizes = modules.map((name) => gzipSync(readFileSync(join(root, "web/generated", name))).length);
    console.info(`Gzipped, the page is ${pageBytes} bytes, and ${modules} are ${sizes}.`);
    expect(pageBytes).toBeLessThanOrEqual(200_000);
    expect(sizes.map((size) => size <= 3_000_000)).toEqual([true, true, true, true]);
  });
});
