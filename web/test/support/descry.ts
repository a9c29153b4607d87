import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";
import type { Recogniser, View } from "../../src/engine/protocol.ts";

export const root = resolve(import.meta.dirname, "../../..");
export const binary = join(root, "bin/descry");

/** Says whether tests that need something can run. In CI nothing may be missing. */
export function available(present: boolean, what: string): boolean {
  if (!present && process.env.CI === "true") throw new Error(`CI needs ${what}`);
  if (!present) console.warn(`Skipping the tests that need ${what}.`);
  return present;
}

const scratch = mkdtempSync(join(tmpdir(), "descry-browser-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

export function descry(args: string[], env: Record<string, string> = {}): string {
  const options = { env: { ...process.env, ...env }, maxBuffer: 1 << 28, stdio: "pipe" } as const;
  return execFileSync(binary, args, options).toString();
}

/** Writes the site. A classic one is what a user without the model gets. */
export function writeSite(recogniser: Recogniser, ...options: string[]): string {
  const folder = newFolder();
  descry(["site", folder, ...options], recogniser === "classic" ? { DESCRY_CACHE: newFolder() } : {});
  // A build under test may lie apart from the binary's own.
  if (process.env.DESCRY_APP) cpSync(process.env.DESCRY_APP, folder, { recursive: true });
  return folder;
}

export function modelOf(site: string): string | undefined {
  const { model } = JSON.parse(readFileSync(join(site, "site.json"), "utf8"));
  return model && existsSync(join(site, model.path)) ? join(site, model.path) : undefined;
}

export function annotateOnHost(paths: string[], recogniser: Recogniser): View[] {
  const lines = descry(["annotate", "--json", "--recogniser", recogniser, ...paths]);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
