import { signal } from "@preact/signals";
import type { Opaque } from "../engine/protocol.ts";
import { callTool } from "../engine/tools.ts";
import { messageOf } from "../errors.ts";
import type { BrowserLibrary } from "../library/browser.ts";
import { sha256 } from "../sha256.ts";
import type { Entry, Listing } from "./protocol.ts";
import { Round } from "./round.ts";
import { Runner } from "./runner.ts";
import { openShelf } from "./shelf.ts";
import { activity, type BundledPlugin } from "./start.ts";

const keptNotices = 50;
const restMilliseconds = 30_000;
const announceMilliseconds = 1000;

let shared: Plugins | undefined;

/** The plugins of this page's library. Their detectors follow it from the first call on. */
export function pluginsOf(library: BrowserLibrary): Plugins {
  shared ??= new Plugins(library);
  return shared;
}

export class Plugins {
  /** Undefined until the list has been read. */
  readonly entries = signal<Entry[] | undefined>(undefined);
  private readonly shelf = openShelf();
  private round?: { list: string; round: Round };
  private queued = false;
  private restTimer?: number;

  constructor(private readonly library: BrowserLibrary) {
    library.revision.subscribe(() => this.followSoon());
  }

  /** Installs or upgrades a plugin that fits with the others, and that starts. */
  add(file: Blob, pinned?: string): Promise<void> {
    return this.change(async (installed) => {
      const { packageBytes } = (await callTool<Listing>("plugin.list", {})).reply.limits;
      if (file.size > packageBytes) throw new Error(`the package is over the limit of ${packageBytes >> 20} MiB`);
      const packed = await file.arrayBuffer();
      if (pinned && (await sha256(packed)) !== pinned) throw new Error("the package on this site is corrupt");
      const { reply, buffers } = await callTool<Listing>("plugin.add", { installed }, [new Uint8Array(packed)]);
      const entry = reply.entries.find(({ name }) => name === reply.added?.name);
      if (entry?.stamp) {
        const contents = new Blob(buffers as Uint8Array<ArrayBuffer>[]);
        const trial = new Runner(entry, reply.limits, async () => contents);
        await trial.start().then(
          () => trial.stop(),
          (thrown) => Promise.reject(new Error(`plugin “${entry.name}” cannot run: ${messageOf(thrown)}`)),
        );
        await (await this.shelf).put("files", contents, entry.sha256);
      }
      return reply;
    });
  }

  remove(name: string): Promise<void> {
    return this.change(async (installed) => (await callTool<Listing>("plugin.remove", { installed, name })).reply);
  }

  /** Installs those of the site's plugins that are new to this browser. */
  async takeUp(bundled: BundledPlugin[]): Promise<void> {
    const shelf = await this.shelf;
    for (const { name, path, sha256: pinned } of bundled) {
      if (await shelf.get("offered", pinned)) continue;
      try {
        const response = await fetch(path);
        if (!response.ok) throw new Error(`HTTP ${response.status}`);
        await this.add(await response.blob(), pinned);
        await shelf.put("offered", true, pinned);
      } catch (thrown) {
        notice(`This site's plugin “${name}” was not installed: ${messageOf(thrown)}.`);
      }
    }
  }

  private async installed() {
    return ((await this.library.database.get("library", "plugins")) ?? []) as Opaque[];
  }

  private async change(update: (installed: Opaque[]) => Promise<Listing>): Promise<void> {
    await navigator.locks.request("descry-plugins", async () => {
      const { installed, entries } = await update(await this.installed());
      await this.library.change((api) => api.setPlugins(installed));
      this.entries.value = entries;
      const shelf = await this.shelf;
      for (const kept of await shelf.getAllKeys("files")) {
        if (!entries.some((entry) => entry.sha256 === kept)) await shelf.delete("files", kept);
      }
    });
  }

  /** One tab at a time runs the detectors. */
  private followSoon() {
    if (this.queued) return;
    this.queued = true;
    void navigator.locks.request("descry-detectors", async () => {
      this.queued = false;
      clearTimeout(this.restTimer);
      await this.follow().catch((thrown) => notice(`Plugins have stopped: ${messageOf(thrown)}.`));
      activity.value = { ...activity.value, left: 0 };
      this.restTimer = window.setTimeout(() => this.round?.round.rest(), restMilliseconds);
    });
  }

  private async follow() {
    const round = await this.currentRound();
    const ids = await round.pending();
    let announced = performance.now();
    for (const [done, id] of ids.entries()) {
      // A change of plugins has queued a fresh start.
      if (round !== (await this.currentRound())) return;
      activity.value = { ...activity.value, left: ids.length - done };
      await round.show(id);
      if (done === ids.length - 1 || performance.now() - announced > announceMilliseconds) {
        await this.library.change(async () => undefined);
        announced = performance.now();
      }
    }
  }

  private async currentRound(): Promise<Round> {
    const installed = await this.installed();
    const list = JSON.stringify(installed);
    if (this.round?.list !== list) {
      this.round?.round.rest();
      const { reply } = await callTool<Listing>("plugin.list", { installed });
      this.entries.value = reply.entries;
      this.round = { list, round: new Round(this.library, reply, (entry) => this.fileOf(entry), notice) };
    }
    return this.round.round;
  }

  private async fileOf(entry: Entry): Promise<Blob> {
    const file = await (await this.shelf).get("files", entry.sha256);
    if (!file) throw new Error("this browser lacks its package: add it again");
    return file;
  }
}

function notice(line: string) {
  activity.value = { ...activity.value, notices: [...activity.value.notices, line].slice(-keptNotices) };
}
