import { basename, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { indexOnHost, makeAlbum } from "./support/album.ts";
import { openLargestRegion, openPage, search, shownNames } from "./support/browser.ts";
import { descry } from "./support/descry.ts";
import { button, drag, expectSound, soon, visitHost } from "./support/editing.ts";
import { hasPhotos, scenesShowing, seascapes } from "./support/photos.ts";

describe.runIf(hasPhotos)("asking without typing, and the pictures", () => {
  let [album, library] = ["", ""];
  beforeAll(() => {
    album = makeAlbum({ A: [...seascapes, ...scenesShowing("toilet").slice(0, 3)] });
    library = indexOnHost(album);
  });
  const onHost = (...args: string[]) =>
    descry([...args, "--json", "--library", library])
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const foundOnHost = (...args: string[]) => onHost("search", ...args).map((hit) => basename(hit.path));
  const [first = ""] = seascapes;
  const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" } as const;

  test("the form and the tree keep in step with the text", async () => {
    const page = await visitHost(album, library);
    const text = () => soon(() => page.getByRole("combobox", { name: "Search photos" }).inputValue());
    const row = (n: number) => page.getByRole("group", { name: `Row ${n}` });
    await search(page, "sky above water");
    await button(page, "Form").click();
    await soon(() => row(1).getByLabel("To what").inputValue()).toBe("water");
    await row(1).getByLabel("Place").selectOption("top half");
    await button(page, "Add a row").click();
    await row(2).getByLabel("With or without").selectOption("Without");
    await row(2).getByLabel("What", { exact: true }).fill("peeple");
    await page.getByText(/^Row 2: .*peeple/).waitFor();
    await row(2).getByLabel("What", { exact: true }).fill("people");
    await text().toBe("sky in the top half above water and no people");
    await expectSound(page);

    await button(page, "Tree").click();
    const tree = page.getByRole("region", { name: "Syntax tree" });
    await button(tree, "above").click();
    await tree.getByLabel("Change the word").selectOption("next to");
    await text().toBe("sky in the top half next to water and no people");
    await button(tree, "in the top half").click();
    await button(tree, "Remove").click();
    await text().toBe("sky next to water and no people");
    await button(tree, "where").waitFor({ state: "detached" });
    await button(tree, "water").click();
    await tree.getByLabel("A word or phrase").fill("sand");
    await button(tree, "Join by “or”").click();
    await text().toBe("sky next to (water or sand) and no people");
    await soon(() => shownNames(page)).toEqual(foundOnHost("sky next to (water or sand) and no people"));
    await expectSound(page);

    await button(page, "Form").click();
    await soon(() => row(1).getByLabel("To what").inputValue()).toBe("water or sand");
  });

  test("a sketch and examples find what the command line does, and live in the address", async () => {
    const page = await visitHost(album, library, phone);
    await button(page, "Sketch").click();
    const sketch = page.getByRole("region", { name: "Sketch" });
    await button(sketch, "sky").click();
    await page.evaluate(() => scrollTo(0, 0));
    await drag(page.locator(".pad"), [0.05, 0.05], [0.95, 0.45]);
    await button(page.locator(".pad"), "sky").press("ArrowUp");
    await page.reload();
    await soon(() => shownNames(page)).toEqual(foundOnHost("--sketch", "sky=0.05,0,0.95,0.4"));
    await expectSound(page);
    await button(sketch, "Clear").click();
    await button(page, "Sketch").click();

    await page.setViewportSize({ width: 1280, height: 800 });
    await openLargestRegion(page, first);
    await button(page, "More like this region").click();
    await page.locator(".examples .lit").waitFor({ state: "attached" });
    await soon(async () => (await shownNames(page))[0]).toBe(basename(first));
    await button(page, "Drop this example").click();

    await page.getByTitle(basename(first)).click();
    await button(page, "More like this photo").click();
    await soon(() => shownNames(page)).toEqual(foundOnHost("--like", join(album, "A", basename(first))));
    await expectSound(page);
    await button(page, /^More like this/).click();
    await soon(() => shownNames(page)).toSatisfy(
      (names: string[]) => names.length > 0 && !names.includes(basename(first)),
    );
  });

  test("the ontology shows the library's counts, and a network shows a photo's evidence", async () => {
    const page = await visitHost(album, library, phone);
    await page.getByTitle(basename(first)).click();
    await button(page, "Scenes").click();
    await page.getByLabel("Scene", { exact: true }).selectOption("outdoor");
    const sky = page.locator(".variable", { hasText: /^sky/ });
    await sky.click();
    await page.locator(".tag.chosen", { hasText: "sky" }).first().waitFor();
    expect(await sky.innerText()).toMatch(/regions: \d+%/);
    const [{ score }] = onHost("search", `outdoor and named "${basename(first)}"`, "--min-score", "0");
    expect(await page.locator(".scenes option:checked").innerText()).toBe(`Outdoor: ${Math.round(score * 100)}%`);
    await expectSound(page);
    await button(page, "Back to the photos").click();

    await openPage(page, "Labels");
    const { photos } = onHost("words").find(({ concept }) => concept === "sky");
    const natural = page.locator(".taxa li", { has: button(page, /^natural/) });
    await button(natural, `sky ${photos}`).click();
    await soon(() => page.locator(".samples img").count()).toBe(photos);
    await expectSound(page);
    await button(page, "Show photos").click();
    await soon(() => shownNames(page)).toEqual(foundOnHost("sky"));
  });
});
