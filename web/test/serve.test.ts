import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, onTestFinished, test } from "vitest";
import { drop, labelled, relabel, search, tiles, visit } from "./support/browser.ts";
import { binary, newFolder } from "./support/descry.ts";
import { hasPhotos, seascapes } from "./support/photos.ts";

/** Starts descry serve, and returns the address that it prints. */
async function serve(args: string[]): Promise<string> {
  const server = spawn(binary, ["serve", "--port", "0", "--recogniser", "classic", ...args], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill("SIGINT");
    await exited;
  });
  for await (const address of createInterface(server.stdout)) return address;
  throw new Error("descry serve printed no address");
}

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

    const withoutToken = await visit(new URL("/", address).href);
    expect(await withoutToken.getByRole("alert").innerText()).toContain("token");
  });
});
