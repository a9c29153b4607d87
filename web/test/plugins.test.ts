import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test, vi } from "vitest";
import { accessibilityFaults, drop, relabel, search, serveStatically, visit } from "./support/browser.ts";
import { binary, newFolder, root, writeSite } from "./support/descry.ts";
import { data, hasPhotos, seascapes } from "./support/photos.ts";

const green = join(data, "scenes/test/images/ADE_train_00019820.jpg");

/** A folder for projects, in which the command also keeps its plugins until the test ends. */
function workshop(): string {
  const folder = newFolder();
  vi.stubEnv("DESCRY_PLUGINS", join(folder, "installed")).stubEnv("DESCRY_LIBRARY", join(folder, "none"));
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

const plugin = (folder: string, ...args: string[]) =>
  execFileSync(binary, ["plugin", ...args], { cwd: folder, stdio: "pipe" }).toString();

/** Makes a project from its template, and returns the path of its package. */
function packed(folder: string, name: string, options: string[], change?: (project: string) => void): string {
  plugin(folder, "new", name, ...options);
  change?.(join(folder, name));
  return join(folder, plugin(folder, "pack", name).trim());
}

async function manage(page: Page, action: () => Promise<unknown>) {
  await page.getByRole("link", { name: "Plugins" }).click();
  await action();
  await page.getByRole("link", { name: "Photos" }).click();
}

const choose = (page: Page, path: string) => page.locator(".plugins input[type=file]").setInputFiles(path);
const add = async (page: Page, path: string) => {
  await choose(page, path);
  await page.getByRole("heading", { name: basename(path, ".descry-plugin") }).waitFor();
};
const patiently = { timeout: 60_000, interval: 500 };
const finds = (page: Page, query: string) => expect.poll(() => search(page, query), patiently);

test.runIf(hasPhotos)("a package of each portable kind finds a real photo by its new word", async () => {
  const folder = workshop();
  const words = packed(folder, "words", ["--kind", "vocabulary"]);
  const model = packed(folder, "green", ["--kind", "model"]);
  const module = packed(folder, "light", ["--kind", "wasm"]);

  // The site carries one, and the user adds the others.
  plugin(folder, "add", model);
  const page = await visit(await serveStatically(writeSite("classic")));
  await drop(page, [...seascapes, green]);
  await finds(page, "verdant").toEqual([basename(green)]);
  await manage(page, async () => {
    await add(page, words);
    await add(page, module);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
  await finds(page, "lakeside").toContain(basename(seascapes[0] as string));
  await finds(page, "sunlit sky at the top").not.toEqual([]);
  await page.getByRole("combobox", { name: "Search photos" }).fill("verd");
  await page.getByRole("option", { name: "verdant" }).waitFor();

  // A removed plugin takes its word away for good, and leaves the edits.
  await search(page, "verdant");
  await relabel(page, green, "my garden");
  await manage(page, async () => {
    await page.getByRole("button", { name: "Remove green" }).click();
    await page.getByRole("heading", { name: "green" }).waitFor({ state: "detached" });
  });
  await page.reload();
  await finds(page, "my garden").toEqual([basename(green)]);
  await finds(page, "sunlit sky at the top").not.toEqual([]);
  await search(page, "verdant");
  await page.locator(".diagnostic").waitFor();
});

test("an unruly module costs only its own labels", async () => {
  const folder = workshop();
  const unruly = packed(folder, "unruly-wasm", ["--kind", "wasm", "--language", "c"], (project) =>
    cpSync(join(root, "host/plugins/testdata/unruly-wasm"), project, { recursive: true }),
  );
  const escaping = join(folder, "escaping.descry-plugin");
  writeFileSync(escaping, readFileSync(unruly, "latin1").replaceAll("plugin.wasm", "../ugi.wasm"), "latin1");

  const page = await visit(await serveStatically(writeSite("classic")));
  const photos: string[] = [];
  for (let width = 100; width <= 110; width++) {
    const png = await page.evaluate(
      (width) => Object.assign(document.createElement("canvas"), { width, height: 16 }).toDataURL(),
      width,
    );
    photos.push(join(folder, `${width}.png`));
    writeFileSync(join(folder, `${width}.png`), png.slice(png.indexOf(",") + 1), "base64");
  }
  await drop(page, photos);
  await manage(page, async () => {
    await choose(page, escaping);
    await page.getByText(`"unruly-wasm": its package holds "../ugi.wasm"`).waitFor();
    await add(page, unruly);
  });

  await page.getByText("9 problems with plugins").click();
  const causes = {
    101: "no answer in 3s",
    102: "out of memory at 256 MiB",
    103: "crashed: unreachable",
    104: "over the limit of 1 MiB",
    105: "malformed",
    106: "region 9999, which does not exist",
    107: "crashed: Maximum call stack",
    108: "not one of its own",
    109: "over the limit of 1 MiB",
  };
  const notices = await page.getByRole("list", { name: "Problems with plugins" }).innerText();
  for (const [width, cause] of Object.entries(causes)) {
    expect(notices).toMatch(new RegExp(`Plugin “unruly-wasm” failed on ${width}.png: .*${cause}`));
  }
  await page.getByRole("button", { name: "Dismiss" }).last().click();
  await expect.poll(async () => (await search(page, "tamed")).sort(), patiently).toEqual(["100.png", "110.png"]);
});
