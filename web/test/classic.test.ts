import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  asPNGs,
  drop,
  labelled,
  search,
  serveStatically,
  shownNames,
  storedViews,
  tiles,
  visit,
} from "./support/browser.ts";
import { annotateOnHost, newFolder, writeSite } from "./support/descry.ts";
import { data, hasPhotos, photosIn, seascapes, showsSkyAndWater } from "./support/photos.ts";

describe.runIf(hasPhotos)("a static site with the classic recogniser", () => {
  const site = writeSite("classic");
  const open = async () => visit(await serveStatically(site));
  const [seascape = ""] = seascapes;

  test("dropped photos are labelled, and sky above water ranks a fitting one first", async () => {
    const page = await open();
    const photos = [...photosIn("scenes/test/images", 12), ...seascapes];
    await drop(page, photos);
    expect(await page.locator(".notice").allTextContents()).toEqual([expect.stringMatching(/classic.*no model/)]);
    await expect.poll(() => tiles(page).count()).toBe(photos.length);

    const found = await search(page, "sky above water");
    expect(found.length).toBeLessThan(photos.length / 2);
    expect(showsSkyAndWater(found[0] ?? ""), found[0]).toBe(true);
    await tiles(page).first().locator(".lit").waitFor({ state: "attached" });

    await tiles(page).first().click();
    await page.getByRole("heading", { name: "Why it matched" }).waitFor();
    expect(await page.locator(".clauses").first().innerText()).toMatch(/sky.*above.*water/s);
    expect(await page.locator(".tag.chosen").allTextContents()).toContainEqual(expect.stringContaining("sky"));
  });

  test("the same pixels get the same labels as on the host", async () => {
    const page = await open();
    const larger = join(data, "formats/photos/camera/DSCN0010.jpg");
    const photos = await asPNGs(page, [...photosIn("scenes/test/images", 6), ...seascapes, larger]);
    await drop(page, photos);
    const [host, browser] = [annotateOnHost(photos, "classic"), await storedViews(page)];
    expect(host).toHaveLength(photos.length);
    for (const { path, mask, regions } of host) {
      const theirs = browser.get(basename(path));
      expect(theirs?.mask, path).toEqual(mask);
      const names = (all: typeof regions = []) => all.map((region) => region.labels[0]?.concept);
      expect(names(theirs?.regions), path).toEqual(names(regions));
    }
  });

  test("a photo has the host's size and colours in all eight orientations, and keeps its date", async () => {
    const page = await open();
    const turned = photosIn("formats/photos/orientation");
    await drop(page, [...turned, join(data, "formats/photos/camera/DSCN0010.jpg")]);
    const views = await storedViews(page);
    const host = annotateOnHost(turned, "classic");
    expect(host).toHaveLength(8);
    for (const { path, width, height, colours } of host) {
      const view = views.get(basename(path));
      expect([view?.width, view?.height], path).toEqual([width, height]);
      // The decoders round differently, and no more.
      expect(view?.colours.flat(), path).toEqual(
        colours.flat().map((level) => expect.toSatisfy((theirs) => Math.abs(theirs - level) <= 2)),
      );
    }
    expect(await search(page, "taken in 2008")).toEqual(["DSCN0010.jpg"]);
  });

  test("each unreadable file in a folder is listed with its cause, and the rest are added", async () => {
    const folder = join(newFolder(), "Trip");
    mkdirSync(join(folder, "day one"), { recursive: true });
    const markup = "<img src=x onerror=alert(1)>.jpg";
    copyFileSync(seascape, join(folder, "day one", markup));
    copyFileSync(join(data, "formats/photos/tiff/hopper_lzw.tif"), join(folder, "scan.tif"));
    writeFileSync(join(folder, "cut.jpg"), readFileSync(seascape).subarray(0, 100));
    writeFileSync(join(folder, "empty.png"), "");
    writeFileSync(join(folder, "notes.jpg"), "a shopping list");
    writeFileSync(join(folder, "clip.mov"), "no photo");
    writeFileSync(join(folder, "._notes.jpg"), "litter");

    const page = await open();
    await drop(page, [folder]);
    expect((await page.locator(".failures li").allTextContents()).sort()).toEqual([
      expect.stringMatching(/^Trip\/clip.mov: .*video/i),
      expect.stringMatching(/^Trip\/cut.jpg: .*damaged/),
      expect.stringMatching(/^Trip\/empty.png: .*empty/),
      expect.stringMatching(/^Trip\/notes.jpg: not a JPEG/),
      expect.stringMatching(/^Trip\/scan.tif: this browser cannot decode this TIFF/),
    ]);
    await expect.poll(() => shownNames(page)).toEqual([markup]);
    expect(await search(page, 'in folder "day one"')).toEqual([markup]);
  });

  test("a malformed query is marked at its fault, and can be mended or completed", async () => {
    const page = await open();
    await page.locator("input[type=file]").first().setInputFiles(seascapes);
    await tiles(page).first().waitFor();
    await labelled(page);
    const box = page.getByRole("combobox", { name: "Search photos" });

    expect(await search(page, 'tagged "🌊" or sky above watre')).toEqual([]);
    expect(await page.locator(".diagnostic mark").innerText()).toBe("watre");
    expect(await page.locator(".diagnostic strong").innerText()).toContain("watre");
    await page.getByRole("alert").getByRole("button", { name: "water", exact: true }).click();
    expect(await box.inputValue()).toBe('tagged "🌊" or sky above water');
    await tiles(page).first().waitFor();

    await search(page, "sky above");
    expect(await page.locator(".diagnostic strong").innerText()).toContain("above");

    await box.fill("sky above wate");
    await page
      .getByRole("option", { name: /^water\b/ })
      .first()
      .waitFor();
    await box.press("ArrowDown");
    await box.press("Enter");
    expect(await box.inputValue()).toBe("sky above water ");
  });

  test("the workers, which hold the photos, cannot reach another origin", async () => {
    const faults: string[] = [];
    const [home, elsewhere] = [await serveStatically(site), await serveStatically(site)];
    const page = await visit(home, {}, faults);
    await drop(page, [seascape]);
    expect(faults).toEqual([]);
    expect(page.workers().length).toBeGreaterThan(1);
    for (const worker of page.workers()) {
      const reaches = (address: string) =>
        worker.evaluate(
          (to) =>
            fetch(to, { mode: "no-cors" }).then(
              () => true,
              () => false,
            ),
          address,
        );
      expect([await reaches(home), await reaches(elsewhere)]).toEqual([true, false]);
    }
    await page.close();
    faults.length = 0;
  });
});
