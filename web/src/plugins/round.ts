import { decode } from "../analysis/decode.ts";
import { callTool } from "../engine/tools.ts";
import { messageOf } from "../errors.ts";
import type { BrowserLibrary } from "../library/browser.ts";
import type { StoredPhoto } from "../library/database.ts";
import type { Entry, Findings, Input, Listing } from "./protocol.ts";
import { MissedDeadline, Runner } from "./runner.ts";

const rowsAtOnce = 500;
const longestCause = 300;

interface Detector {
  entry: Entry;
  runner: Runner;
  strikes: number;
  /** The photos that it failed on, which it does not see again in this round. */
  failed: Set<string>;
}

const findingsOf = (row: StoredPhoto) => (row.findings ?? {}) as Findings;

/** Shows a library's photos to one list of plugins, for as long as that list stands. */
export class Round {
  private readonly detectors: Detector[];
  /** The library's revision, up to which the photos have been looked over. */
  private revision = 0;

  constructor(
    private readonly library: BrowserLibrary,
    private readonly listing: Listing,
    fileOf: (entry: Entry) => Promise<Blob>,
    private readonly notice: (line: string) => void,
  ) {
    this.detectors = listing.entries
      .filter((entry) => entry.stamp)
      .map((entry) => {
        const runner = new Runner(entry, listing.limits, () => fileOf(entry));
        return { entry, runner, strikes: 0, failed: new Set() };
      });
  }

  /** The photos, changed since the last call, that lack a finding or hold that of a plugin which has gone. */
  async pending(): Promise<string[]> {
    const ids: string[] = [];
    for (;;) {
      const later = IDBKeyRange.lowerBound(this.revision, true);
      const rows = await this.library.database.getAllFromIndex("photos", "revision", later, rowsAtOnce);
      if (rows.length === 0) return ids;
      for (const row of rows) {
        const leftOver = Object.keys(findingsOf(row)).length > Object.keys(this.current(row)).length;
        if (row.model && (leftOver || this.lacking(row).length > 0)) ids.push(row.id);
        this.revision = row.revision;
      }
    }
  }

  async show(id: string): Promise<void> {
    const stored = await this.library.call((api) => api.photo(id));
    if (!stored?.record) return;
    const { row, record } = stored;
    const findings = this.current(row);
    const lacking = this.lacking(row);
    const picture = lacking.length > 0 ? await this.picture(id) : undefined;
    for (const detector of lacking) {
      try {
        if (!picture) throw new Error("no picture of it can be read");
        const finding = await this.ask(detector, record, picture, findings);
        if (finding) {
          findings[detector.entry.name] = finding;
          detector.strikes = 0;
        } else detector.failed.add(id);
      } catch (thrown) {
        this.strike(detector, row, thrown);
      }
    }
    await this.library.call((api) => api.putFindings(id, row.model, findings));
  }

  /** Gives back the workers' memory. They start again when they are needed. */
  rest(): void {
    for (const { runner } of this.detectors) runner.stop();
  }

  private current(row: StoredPhoto): Findings {
    const stands = ([name, { stamp }]: [string, { stamp: string }]) =>
      this.detectors.some(({ entry }) => entry.name === name && entry.stamp === stamp);
    return Object.fromEntries(Object.entries(findingsOf(row)).filter(stands));
  }

  private lacking(row: StoredPhoto): Detector[] {
    return this.detectors.filter(
      ({ entry, strikes, failed }) =>
        findingsOf(row)[entry.name]?.stamp !== entry.stamp && strikes < this.listing.limits.out && !failed.has(row.id),
    );
  }

  /** The thumbnail has the working size, and stands in for a file that is no longer at hand. */
  private async picture(id: string) {
    const { workingSide: side } = await this.library.ask("about", {});
    for (const source of [() => this.library.original(id), () => this.library.thumbnail(id)]) {
      const blob = await source();
      const decoded = blob && (await decode(blob, side).catch(() => undefined));
      if (decoded) return { pixels: decoded.pixels, side };
    }
    return undefined;
  }

  private async ask(
    detector: Detector,
    record: Uint8Array,
    picture: { pixels: ImageData; side: number },
    earlier: Findings,
  ) {
    const { entry, runner } = detector;
    const { width, height, data } = picture.pixels;
    const job = { installed: this.listing.installed, name: entry.name, earlier, width, height, side: picture.side };
    const { reply: input, buffers } = await callTool<Input>("plugin.request", job, [
      record,
      new Uint8Array(data.buffer),
    ]);
    if (input.waiting || input.skipped) return input.skipped;
    await runner.start().catch((thrown) => {
      detector.strikes = this.listing.limits.out;
      throw thrown;
    });
    const answer = await runner.run(input, buffers[0] as Uint8Array);
    return (await callTool<Findings[string]>("plugin.finding", { ...job, outputs: entry.outputs }, [record, ...answer]))
      .reply;
  }

  private strike(detector: Detector, row: StoredPhoto, thrown: unknown) {
    const { out, missedDeadline } = this.listing.limits;
    const plugin = `Plugin “${detector.entry.name}”`;
    detector.failed.add(row.id);
    detector.strikes += thrown instanceof MissedDeadline ? missedDeadline : 1;
    this.notice(`${plugin} failed on ${row.paths[0]}: ${messageOf(thrown).slice(0, longestCause)}.`);
    if (detector.strikes >= out) this.notice(`${plugin} is set aside until this page is loaded again.`);
  }
}
