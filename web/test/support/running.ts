import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { binary } from "./descry.ts";

/** Starts descry serve, and returns the address that it prints. */
export async function serve(args: string[]): Promise<string> {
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

/** Ends a tab with no chance to tidy up, and opens its address in another. */
export async function killAndReopen(page: Page): Promise<Page> {
  const [context, address] = [page.context(), page.url()];
  const session = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent("crash"), void session.send("Page.crash").catch(() => undefined)]);
  await page.close();
  const reopened = await context.newPage();
  await reopened.goto(address);
  return reopened;
}
