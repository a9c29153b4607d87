import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import sirv from "sirv";
import { afterAll, expect, onTestFinished } from "vitest";
import { Engine } from "../../src/engine/engine.ts";
import type { Photo, View } from "../../src/engine/protocol.ts";
import { newFolder, root } from "./descry.ts";

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

function launchOptions() {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath) throw new Error("set CHROMIUM to the browser's path, or run scripts/test browser");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

/** A profile on disk is slower to open than a private one, but it alone can keep a folder's handle. */
async function newContext({ onDisk, ...options }: VisitOptions) {
  if (onDisk) return chromium.launchPersistentContext(newFolder(), { ...launchOptions(), ...options });
  browser ??= chromium.launch(launchOptions());
  return (await browser).newContext(options);
}

type VisitOptions = BrowserContextOptions & { onDisk?: boolean };

/** A static host. Each path asked for joins requests, and while down is set every connection is cut. */
export interface Host {
  requests: string[];
  down?: boolean;
  rewrite?(path: string): string;
}

/** Serves a folder as a plain static host would, under a sub-path, until the test ends. */
export async function serveStatically(folder: string, host: Host = { requests: [] }): Promise<string> {
  const prefix = "/someone/my%20photos";
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (host.down) return void request.socket.destroy();
    if (!request.url?.startsWith(`${prefix}/`)) return void response.writeHead(404).end();
    request.url = request.url.slice(prefix.length);
    request.url = host.rewrite?.(request.url) ?? request.url;
    host.requests.push(request.url);
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${prefix}/`;
}

/**
 * Opens the app in a fresh profile. The test fails if a page throws, breaks its content security
 * policy, or asks for anything outside the app's own folder. Each such fault joins the list given.
 */
export async function visit(address: string, options: VisitOptions = {}, faults: string[] = []): Promise<Page> {
  const context = await newContext(options);
  context.setDefaultTimeout(60_000);
  const home = new URL(".", address).href;
  context.on("request", (request) => {
    if (!request.url().startsWith(home) && !request.url().startsWith("blob:")) faults.push(request.url());
  });
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(address);
  await page.getByRole("heading", { name: "Descry" }).waitFor();
  return page;
}

/** Drags files and folders from the disk onto the page. */
export async function dragIn(page: Page, paths: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

/** Drops files and folders, and waits until they are labelled. */
export async function drop(page: Page, paths: string[]): Promise<void> {
  await page.getByRole("heading", { name: "Descry" }).waitFor();
  // A short batch can come and go between two of Playwright's looks.
  const watch = await page.evaluateHandle(() => ({
    begun: new Promise<void>((resolve) => {
      const observer = new MutationObserver(() => document.querySelector("progress") && resolve());
      observer.observe(document.body, { childList: true, subtree: true });
    }),
  }));
  await dragIn(page, paths);
  await watch.evaluate(({ begun }) => begun);
  await labelled(page);
}

/** Presses something that downloads a file, and returns the file's path. */
export async function download(control: Locator): Promise<string> {
  const [file] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  const path = join(newFolder(), file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export const openPage = (page: Page, title: string) =>
  page.getByRole("navigation").getByRole("link", { name: title, exact: true }).click();

/** Restores a backup, and returns what the page says of it. */
export async function restore(page: Page, backup: string): Promise<string> {
  await page.evaluate(() => location.assign("#page=library"));
  await page.locator(".keeping input[type=file]").setInputFiles(backup);
  return page.getByText(/^(Restored|Cannot restore) /).innerText({ timeout: 170_000 });
}

export async function labelled(page: Page): Promise<void> {
  await page.getByRole("progressbar").waitFor({ state: "detached", timeout: 170_000 });
}

export const tiles = (page: Page) => page.getByRole("list", { name: "Photos" }).getByRole("button");

/** The file names in the grid, in order. */
export async function shownNames(page: Page): Promise<string[]> {
  await expect.poll(() => page.locator('.tile > [aria-busy="true"]').count(), { timeout: 60_000 }).toBe(0);
  const paths = await tiles(page).evaluateAll((all) => all.map((tile) => (tile as HTMLElement).title));
  return paths.map((path) => basename(path));
}

/** Searches from a cleared box, and returns the file names found. */
export async function search(page: Page, query: string): Promise<string[]> {
  const box = page.getByRole("combobox", { name: "Search photos" });
  const answer = page.locator(".reading, .diagnostic");
  await box.fill("");
  await answer.waitFor({ state: "detached" });
  await box.fill(query);
  await box.press("Escape");
  await answer.waitFor();
  return shownNames(page);
}

/** What the browser has stored of each photo, by file name, decoded by the same engine under Node. */
export async function storedViews(page: Page): Promise<Map<string, View>> {
  const photos = await page.evaluate(async () => {
    const settled = <Value>(request: IDBRequest<Value>) =>
      new Promise<Value>((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await settled(indexedDB.open("descry"));
    const store = (name: string) => database.transaction(name).objectStore(name);
    const photos: Photo[] = [];
    for (const { id, paths, facts, edits } of await settled(store("photos").getAll())) {
      photos.push({ id, paths, facts, edits, record: (await settled(store("records").get(id))).toBase64() });
    }
    database.close();
    return photos;
  });
  const engine = await Engine.start(await WebAssembly.compile(readFileSync(join(root, "web/generated/engine.wasm"))));
  engine.call("add", { photos });
  return new Map(photos.map(({ id, paths }) => [basename(paths[0] ?? ""), engine.call("view", { id })]));
}

/** The serious and critical findings of axe on the page as it stands. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
}

/** Decodes photos once into PNG files, which give every decoder the same pixels. */
export async function asPNGs(page: Page, photos: string[]): Promise<string[]> {
  const folder = newFolder();
  const copies = photos.map((photo) => join(folder, `${basename(photo)}.png`));
  for (const [i, photo] of photos.entries()) {
    const png = await page.evaluate(
      async (base64) => {
        const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
        const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
        canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
        return canvas.toDataURL().split(",")[1] ?? "";
      },
      readFileSync(photo, "base64"),
    );
    writeFileSync(copies[i] as string, png, "base64");
  }
  return copies;
}

/** Opens a photo from the grid, and chooses its largest region. */
export async function openLargestRegion(page: Page, photo: string): Promise<Locator> {
  await page.locator(`.tile > [title$="${basename(photo)}"]`).click();
  const row = page.locator(".regions > li").first();
  await row.getByRole("button").click();
  return row;
}

export async function closePhoto(page: Page): Promise<void> {
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export async function relabel(page: Page, photo: string, word: string): Promise<void> {
  const row = await openLargestRegion(page, photo);
  await row.getByLabel("Another label").fill(word);
  await row.getByRole("button", { name: "Relabel" }).click();
  await page.getByRole("button", { name: `Undo: relabel “${word}”` }).waitFor();
  await closePhoto(page);
}
