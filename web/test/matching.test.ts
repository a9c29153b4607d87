import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { accessibilityFaults, drop, search, serveStatically, visit } from "./support/browser.ts";
import { newFolder, writeSite } from "./support/descry.ts";
import { hasPhotos, scenesShowing } from "./support/photos.ts";

test.runIf(hasPhotos)("a word of a keyword table finds photos once its link is accepted", async () => {
  const outdoors = scenesShowing("blue_sky").slice(-4);
  const indoors = scenesShowing("ceiling").slice(0, 4);
  const table = join(newFolder(), "mots.csv");
  const rows = (photos: string[], word: string) => photos.map((photo) => `${basename(photo)},${word}`);
  writeFileSync(
    table,
    ["photo,label", ...rows(outdoors, "ciel"), ...rows(indoors, "dedans"), "lost.jpg,ciel"].join("\n"),
  );
  const page = await visit(await serveStatically(writeSite("classic")));
  await drop(page, [...outdoors, ...indoors]);

  await page.getByRole("link", { name: "Match" }).click();
  await page.getByLabel("COCO, VOC or keyword table").setInputFiles(table);
  await page.getByLabel("Fewest photos").fill("2");
  await page.getByRole("button", { name: "Match", exact: true }).click();
  await page.getByText("mots.csv labels 1 photo that the library lacks").waitFor();
  await page.getByRole("img", { name: /Shared photos. labels and mots.csv/ }).waitFor();

  const likeness = async (pair: string) =>
    Number((await page.getByRole("button", { name: new RegExp(`^${pair}: `) }).getAttribute("title"))?.split(": ")[1]);
  expect(await likeness("sky and ciel")).toBeGreaterThan(await likeness("sky and dedans"));

  for (const [word, verdict] of [
    ["dedans", "Reject"],
    ["ciel", "Accept"],
  ]) {
    await page.getByRole("button", { name: new RegExp(`^sky and ${word}: `) }).click();
    const card = page.getByRole("listitem", { name: `sky = ${word}`, exact: true });
    await card
      .getByRole("img", { name: `An example of ${word}` })
      .first()
      .waitFor();
    await card.getByRole("button", { name: verdict }).click();
    await card.getByRole("button", { name: verdict, pressed: true }).waitFor();
  }
  expect(await accessibilityFaults(page)).toEqual([]);

  async function saved(name: string) {
    const saving = page.waitForEvent("download");
    await page.getByRole("button", { name }).click();
    return readFileSync(await (await saving).path(), "utf8");
  }
  const sssom = await saved("Save as SSSOM");
  expect(sssom).toMatch(/\tsky\tskos:exactMatch\tNot\t\S+\tdedans\t/);
  expect(await saved("Merged ontology")).toContain("equivalentClass");
  const buffer = Buffer.from(sssom.replaceAll("dedans", "drinnen"));
  await page.getByLabel("Open an alignment").setInputFiles({ name: "links.tsv", mimeType: "text/plain", buffer });
  await page.getByRole("listitem", { name: "sky = drinnen", exact: true }).waitFor();

  await page.reload();
  await page.getByRole("link", { name: "Photos" }).click();
  const skies = await search(page, "sky");
  expect(skies).not.toEqual([]);
  expect((await search(page, "ciel")).sort()).toEqual(skies.sort());
  await page.getByText("also searched as sky (labels), by an accepted link").waitFor();
});
