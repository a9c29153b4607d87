import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { download, drop, openPage, search, serveStatically, tiles, visit } from "./support/browser.ts";
import { newFolder, writeSite } from "./support/descry.ts";
import { button, expectSound } from "./support/editing.ts";
import { hasPhotos, seascapes } from "./support/photos.ts";

test.runIf(hasPhotos)(
  "an ontology is browsed, built, exported and imported, and its changes are explained",
  async () => {
    const page = await visit(await serveStatically(writeSite("classic")));
    await drop(page, seascapes);
    await tiles(page).first().click();
    await page.locator("summary", { hasText: "What the ontology changed" }).click();
    expect(await page.locator(".revisions li").first().innerText()).toMatch(/(rose|fell) from \d+% to \d+%: \w+/);
    await page.keyboard.press("Escape");

    await openPage(page, "Ontology");
    await button(page.locator(".hierarchy"), "blue sky").click();
    const sea = page.getByRole("row").filter({ has: button(page, "sea") });
    const [, , above, below] = (await sea.getByRole("cell").allInnerTexts()).map(Number);
    expect([Number(above) > 0.8, Number(below) < 0.1]).toEqual([true, true]);
    await button(page.locator(".proposals"), /^Add /).first().click();
    await page.locator(".imported .chip").waitFor();
    await expectSound(page);

    await button(page, "Build from my library").click();
    await page.getByRole("status").getByText("3 photos", { exact: true }).waitFor();
    await page.getByLabel("Syntax for library").selectOption("turtle");
    expect(readFileSync(await download(button(page, "Export library")), "utf8")).toContain("hasAppearedAbove");

    const file = join(newFolder(), "coast.fdl");
    writeFileSync(file, "(define-concept Seascape");
    await page.locator(".ontology input[type=file]").setInputFiles(file);
    await page.getByRole("alert").waitFor();
    writeFileSync(file, "(define-concept Seascape (and Image (some depicts Sky) (some depicts Water)))");
    await page.locator(".ontology input[type=file]").setInputFiles(file);
    await button(page, "seascape").click();
    expect(seascapes.map((path) => basename(path))).toEqual(expect.arrayContaining(await search(page, "seascape")));
    expect(await tiles(page).count()).toBeGreaterThan(0);
  },
);
