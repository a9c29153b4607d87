import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { download, drop, labelled, relabel, search, tiles, visit } from "./support/browser.ts";
import { binary, newFolder } from "./support/descry.ts";
import { hasPhotos, seascapes } from "./support/photos.ts";
import { serve } from "./support/running.ts";

describe.runIf(hasPhotos)("descry serve", () => {
  const [first = ""] = seascapes;

  test("without a folder, it takes dropped photos", async () => {
    const page = await visit(await serve([]));
    await drop(page, [first]);
    expect(await search(page, "sky")).toEqual([basename(first)]);
  });

  test("with a folder, it shows the host's library, and edits reach the command line", async () => {
    const [folder, library] = [newFolder(), join(newFolder(), "library")];
    for (const photo of seascapes) copyFileSync(photo, join(folder, basename(photo)));
    writeFileSync(join(folder, "notes.jpg"), "a shopping list");
    const address = await serve([folder, "--library", library]);
    const page = await visit(address);
    await labelled(page);
    await expect.poll(() => tiles(page).locator("img").count()).toBe(seascapes.length);
    expect(await page.locator(".failures li").allTextContents()).toEqual([
      expect.stringMatching(/notes.jpg: not a JPEG/),
    ]);
    expect(page.url()).not.toContain("token");

    await relabel(page, first, "zeppelin");
    await page.reload();
    expect(await search(page, "zeppelin")).toEqual([basename(first)]);
    const found = execFileSync(binary, ["search", "zeppelin", "--json", "--library", library]).toString();
    expect(basename(JSON.parse(found).path)).toBe(basename(first));

    await page.getByTitle(basename(first)).click();
    const saved = await download(page.getByRole("button", { name: "Download" }));
    expect(readFileSync(saved).equals(readFileSync(first))).toBe(true);

    const withoutToken = await visit(new URL("/", address).href);
    expect(await withoutToken.getByRole("alert").first().innerText()).toContain("token");
  });
});
