import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { backUpOnHost, indexOnHost, makeAlbum } from "./support/album.ts";
import {
  download,
  drop,
  type Host,
  openPage,
  restore,
  search,
  serveStatically,
  shownNames,
  tiles,
  visit,
} from "./support/browser.ts";
import { descry, writeSite } from "./support/descry.ts";
import { data, hasPhotos, photosIn, seascapes } from "./support/photos.ts";

describe.runIf(hasPhotos)("a library of some size", () => {
  const geotagged = join(data, "formats/photos/camera/DSCN0010.jpg");
  const names = (paths: string[]) => paths.map((path) => basename(path)).sort();
  let [album, library] = ["", ""];
  const total = 124;
  beforeAll(() => {
    album = makeAlbum({ Coast: seascapes, "Coast/Italy": [geotagged], Town: photosIn("scenes/test/images", 120) });
    library = indexOnHost(album);
  });
  const foundOnHost = (query: string) =>
    descry(["search", query, "--json", "--limit", "0", "--library", library])
      .trim()
      .split("\n")
      .map((line) => basename(JSON.parse(line).path));

  test("it is scrolled, browsed, searched and exported, and a saved search outlasts the tab", async () => {
    const page = await visit(await serveStatically(writeSite("classic")));
    const count = Number((await restore(page, backUpOnHost(library))).match(/\d+/));
    expect(count).toBeGreaterThan(total - seascapes.length);
    await openPage(page, "Photos");
    await tiles(page).first().waitFor();
    expect((await shownNames(page))[0]).toBe(basename(geotagged));
    expect(await tiles(page).count()).toBeLessThan(count / 2);
    await tiles(page).first().press("End");
    await expect.poll(() => page.locator(":focus").getAttribute("data-index")).toBe(String(count - 1));

    const suggestion = page.getByRole("list", { name: "Suggested searches" }).getByRole("button").first();
    const suggested = await suggestion.innerText();
    await suggestion.click();
    await page.locator(".reading").waitFor();
    expect((await shownNames(page))[0]).toBe(foundOnHost(suggested)[0]);

    await openPage(page, "Browse");
    await page.getByRole("link", { name: /^October/ }).click();
    await expect.poll(() => shownNames(page)).toEqual([basename(geotagged)]);
    await page.goBack();
    await page.getByRole("link", { name: /^Coast/ }).click();
    await expect.poll(async () => (await shownNames(page)).sort()).toEqual(names([...seascapes, geotagged]));
    await page.getByRole("link", { name: /^Italy/ }).click();
    await expect.poll(() => shownNames(page)).toEqual([basename(geotagged)]);

    await search(page, "sky above watre");
    expect(await page.locator(".word-relation, .word-fault").allTextContents()).toEqual(["above", "watre"]);
    // This finds more than the grid asks for at first.
    await search(page, 'in folder "Town" or sky');
    const all = foundOnHost('in folder "Town" or sky');
    await page.getByRole("button", { name: "Export" }).click();
    const list = readFileSync(await download(page.getByRole("button", { name: /CSV/ })), "utf8");
    expect(list.trim().split("\r\n")).toHaveLength(all.length + 1);
    await page.keyboard.press("Escape");
    await page.mouse.wheel(0, 1e5);
    await page.getByRole("heading", { name: `${all.length} photos`, exact: true }).waitFor();

    await search(page, 'in folder "Coast"');
    await page.getByRole("button", { name: "Save search" }).click();
    await page.getByLabel("Its name").fill("<b>Seaside");
    await page.keyboard.press("Enter");
    await openPage(page, "<b>Seaside");
    await openPage(page, "Photos");
    await page.reload();
    await openPage(page, "<b>Seaside");
    await page.locator(".reading").waitFor();
    expect(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("q")).toBe('in folder "Coast"');

    await drop(page, [geotagged]);
    await search(page, 'taken in 2008 or in folder "Coast"');
    await page.getByRole("button", { name: "Export" }).click();
    const zip = readFileSync(await download(page.getByRole("button", { name: /ZIP/ })));
    expect(zip.includes(readFileSync(geotagged))).toBe(true);
    expect(zip.includes(`${basename(seascapes[0] ?? "", ".jpg")} (reduced).jpg`)).toBe(true);
  });

  test("its gallery finds what the host does, with no model, part of the index, and nothing private", async () => {
    const site = writeSite("deep", "--library", library);
    const host: Host = { requests: [] };
    const page = await visit(await serveStatically(site, host));
    await tiles(page).first().locator("img").waitFor();
    expect(await page.getByRole("button", { name: /^Add / }).count()).toBe(0);
    const found = await search(page, "sky above water");
    expect(found.length).toBeGreaterThan(1);
    expect(found).toEqual(foundOnHost("sky above water").slice(0, found.length));

    const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const isPage = (path: string) => path.endsWith(".bin");
    const pages = files.filter(({ name }) => isPage(name)).length;
    expect(new Set(host.requests.filter(isPage)).size).toBeLessThan(pages * 0.75);
    expect(files.filter(({ name }) => /\.onnx$|^ort-|^(classic|deep)-/.test(name))).toEqual([]);
    const secrets = [album, "Coast", 'latitude":', "Exif\0"];
    for (const { parentPath, name } of files.filter((file) => file.parentPath.includes("gallery"))) {
      const content = readFileSync(join(parentPath, name));
      expect(
        secrets.filter((secret) => content.includes(secret)),
        name,
      ).toEqual([]);
    }
    expect([foundOnHost("geotagged"), await search(page, "geotagged")]).toEqual([[basename(geotagged)], []]);

    await search(page, "sky above water");
    await tiles(page).first().click();
    await page.getByRole("heading", { name: "Why it matched" }).waitFor();
    expect(await page.getByRole("button", { name: /^(Confirm|Remove from)/ }).count()).toBe(0);
  });
});
