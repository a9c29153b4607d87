import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { accessibilityFaults, closePhoto, drop, search, serveStatically, tiles, visit } from "./support/browser.ts";
import { newFolder, writeSite } from "./support/descry.ts";
import { hasPhotos, seascapes } from "./support/photos.ts";

test.runIf(hasPhotos)("a saved page labels its own images, and a changed one is followed", async () => {
  const folder = newFolder();
  const [saved, images] = [join(folder, "trip.html"), join(folder, "trip_files")];
  mkdirSync(images);
  for (const [i, name] of ["a.jpg", "b.jpg"].entries()) copyFileSync(seascapes[i] ?? "", join(images, name));
  const write = (first: string, second: string) =>
    writeFileSync(
      saved,
      `<link rel="stylesheet" href="https://example.invalid/page.css">
      <figure><img src="trip_files/a.jpg"><figcaption>${first}</figcaption></figure>
      <figure><img src="trip_files/b.jpg"><figcaption>${second}</figcaption></figure>`,
    );
  write("A kite in the sky &lt;b&gt;", "No kites allowed");

  const page = await visit(await serveStatically(writeSite("classic")));
  await drop(page, [saved, images]);
  await expect.poll(() => search(page, "kite"), { timeout: 60_000 }).toEqual(["a.jpg"]);
  expect(await page.getByText("trip.html").count()).toBe(0);

  await tiles(page).first().click();
  await page.getByText("from text alone: kite").waitFor();
  const passage = await page.locator(".passage").first().innerText();
  expect(passage).toMatch(/Caption in trip.html\s+A kite in the sky <b>/);
  expect(passage).toMatch(/kite\s*\d+%\s*text/);
  expect(await page.locator(".regions").innerText()).toMatch(/sky\s*pixels and text/);
  expect(await accessibilityFaults(page)).toEqual([]);
  await closePhoto(page);

  write("The sea", "Our kite");
  await drop(page, [saved]);
  await expect.poll(() => search(page, "kite"), { timeout: 60_000 }).toEqual(["b.jpg"]);
});
