import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { agreement } from "./support/agreement.ts";
import {
  asPNGs,
  closePhoto,
  drop,
  openLargestRegion,
  relabel,
  search,
  serveStatically,
  shownNames,
  storedViews,
  visit,
} from "./support/browser.ts";
import { annotateOnHost, available, modelOf, newFolder, writeSite } from "./support/descry.ts";
import { hasPhotos, photosIn, scenesShowing, seascapes, showsSkyAndWater } from "./support/photos.ts";

const site = writeSite("deep");
const hasModel = available(modelOf(site) !== undefined, "the deep recogniser's model");

describe.runIf(hasPhotos && hasModel)("a static site with the deep recogniser", () => {
  const [seascape = ""] = seascapes;

  async function labelBothWays(page: Page, photos: string[], kind: string): Promise<number> {
    await drop(page, photos);
    expect(await page.locator(".notice, .failures").allTextContents()).toEqual([]);
    const share = agreement(annotateOnHost(photos, "deep"), await storedViews(page));
    console.info(`Browser and host agree on ${(share * 100).toFixed(1)}% of the pixels of ${photos.length} ${kind}.`);
    return share;
  }

  const everyNthScene = (n: number) => photosIn("scenes/test/images").filter((_, i) => i % n === 0);

  test("given the same pixels, its best label is the host's on 97% of them", async () => {
    const page = await visit(await serveStatically(site));
    const photos = await asPNGs(page, everyNthScene(6));
    expect(await labelBothWays(page, photos, "PNG files")).toBeGreaterThanOrEqual(0.97);
  });

  test("it labels JPEG files much as the host does, and sky above water ranks a fitting one first", async () => {
    const page = await visit(await serveStatically(site));
    const photos = [...everyNthScene(14), ...photosIn("formats/photos/large", 2)];
    // The two JPEG decoders round differently, which tips some near ties between names.
    expect(await labelBothWays(page, photos, "JPEG files")).toBeGreaterThanOrEqual(0.9);
    const [best = ""] = await search(page, "sky above water");
    expect(showsSkyAndWater(best), best).toBe(true);
  });

  test("a taught word finds a photo that was no example, also after a reload", async () => {
    const page = await visit(await serveStatically(site));
    const copies = await asPNGs(page, [seascape]);
    await drop(page, [...seascapes, ...copies, ...scenesShowing("toilet").slice(0, 2)]);
    for (const photo of seascapes) {
      await openLargestRegion(page, photo);
      await page.getByRole("button", { name: "Example", exact: true }).click();
      await closePhoto(page);
    }
    await page.getByLabel("The new word").fill("wild yonder");
    await page.getByRole("button", { name: "Teach" }).click();
    const expected = [...seascapes, ...copies].map((photo) => basename(photo)).sort();
    await page.locator(".reading").getByText("wild yonder").waitFor();
    expect((await shownNames(page)).sort()).toEqual(expected);
    await page.reload();
    await page.locator(".reading").waitFor();
    expect((await shownNames(page)).sort()).toEqual(expected);
  });

  const damage: Record<string, { cause: RegExp; spoil(copy: string, model: string): void }> = {
    missing: { cause: /missing.*404/, spoil: (_, model) => rmSync(model) },
    corrupt: { cause: /corrupt/, spoil: (_, model) => writeFileSync(model, readFileSync(model).fill(0, 5000, 5100)) },
    "one that the runtime rejects": {
      cause: /failed to run/,
      spoil(copy, model) {
        writeFileSync(model, "no graph");
        const settings = JSON.parse(readFileSync(join(copy, "site.json"), "utf8"));
        settings.model.sha256 = createHash("sha256").update("no graph").digest("hex");
        writeFileSync(join(copy, "site.json"), JSON.stringify(settings));
      },
    },
  };

  test.each(Object.entries(damage))(
    "if the model is %s, one line says so and classic takes over",
    async (_, { cause, spoil }) => {
      const copy = newFolder();
      cpSync(site, copy, { recursive: true });
      spoil(copy, modelOf(copy) ?? "");
      const page = await visit(await serveStatically(copy));
      await drop(page, [seascape]);
      expect(await page.locator(".notice, .failures").allTextContents()).toEqual([expect.stringMatching(cause)]);
      expect((await storedViews(page)).get(basename(seascape))?.recogniser).toBe("classic");
    },
  );

  test("a worker that traps on a photo is replaced, and the photo still gets deep labels", async () => {
    const page = await visit(await serveStatically(site));
    await drop(page, [seascape]);
    const before = page.workers();
    for (const worker of before) {
      await worker.evaluate(() => {
        const scope = globalThis as unknown as { descryHandle(method: string, ...rest: unknown[]): unknown };
        const handle = scope.descryHandle;
        scope.descryHandle = (method, ...rest) => {
          if (method === "backboneInput") throw new WebAssembly.RuntimeError("unreachable");
          return handle(method, ...rest);
        };
      });
    }
    await drop(page, seascapes.slice(1).concat(photosIn("scenes/test/images", 1)));
    expect(await page.locator(".notice, .failures").allTextContents()).toEqual([]);
    expect(Array.from((await storedViews(page)).values(), (view) => view.recogniser)).toEqual(Array(4).fill("deep"));
    expect(before.filter((worker) => !page.workers().includes(worker)).length).toBeGreaterThan(0);
  });

  test("once the model is there, adding a photo again upgrades it and keeps its edits", async () => {
    const copy = writeSite("classic");
    const page = await visit(await serveStatically(copy));
    await drop(page, [seascape]);
    await relabel(page, seascape, "zeppelin");
    cpSync(site, copy, { recursive: true });
    await page.reload();
    await drop(page, [seascape]);
    expect((await storedViews(page)).get(basename(seascape))?.recogniser).toBe("deep");
    expect(await search(page, "zeppelin")).toEqual([basename(seascape)]);
  });
});
