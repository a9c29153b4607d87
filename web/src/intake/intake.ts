import { computed, signal } from "@preact/signals";
import type { Analyst } from "../analysis/analyst.ts";
import type { BestRecogniser } from "../analysis/recogniser.ts";
import { messageOf } from "../errors.ts";
import type { BrowserLibrary } from "../library/browser.ts";
import type { Progress } from "../library/progress.ts";
import type { Failure, Given, GivenFile } from "./files.ts";

/** A file of the latest batch. It has an id once it is labelled. */
export interface Arrival extends GivenFile {
  key: number;
  id?: string;
}

/** Takes the files that the user gives, and has a pool of analysts label them into the library. */
export class Intake {
  /** The latest batch, in order, less what proved to be no photo. */
  readonly arrivals = signal<readonly Arrival[]>([]);
  readonly paused = signal(false);
  readonly progress = computed<Progress>(() => ({
    indexing: this.running.value,
    done: this.arrivals.value.filter((arrival) => arrival.id).length,
    total: this.arrivals.value.length,
    failures: this.failures.value,
    notice: this.recogniser.notice.value,
  }));

  private readonly failures = signal<Failure[]>([]);
  private readonly running = signal(false);
  private readonly free: Analyst[];
  private queue: Arrival[] = [];
  private keys = 0;
  private prepared = Promise.resolve();

  constructor(
    private readonly library: BrowserLibrary,
    private readonly pool: readonly Analyst[],
    readonly recogniser: BestRecogniser,
  ) {
    this.free = [...pool];
    // What is labelled is stored, but the queue would be lost.
    addEventListener("beforeunload", (event) => this.queue.length > 0 && event.preventDefault());
  }

  add(given: Given[]): void {
    if (given.length === 0) return;
    if (!this.running.value) {
      this.arrivals.value = [];
      this.failures.value = [];
      this.prepared = this.recogniser.prepare();
      // Asks the browser not to clear the library when its disk runs low.
      void navigator.storage.persist();
    }
    const files = given
      .filter((item) => "file" in item)
      .sort((a, b) => (a.path < b.path ? -1 : 1))
      .map((item) => ({ ...item, key: this.keys++ }));
    this.failures.value = this.failures.value.concat(given.filter((item) => "error" in item));
    this.arrivals.value = this.arrivals.value.concat(files);
    this.queue = this.queue.concat(files);
    this.running.value = true;
    this.resume();
  }

  pause(): void {
    this.paused.value = true;
  }

  resume(): void {
    this.paused.value = false;
    for (const analyst of this.free.splice(0)) void this.work(analyst);
  }

  /** Forgets the latest batch. Its photos stay in the library. */
  dismiss(): void {
    if (!this.running.value) this.arrivals.value = [];
  }

  private async work(analyst: Analyst) {
    await this.prepared;
    while (!this.paused.value) {
      const arrival = this.queue.shift();
      if (!arrival) break;
      const id = await this.label(analyst, arrival).catch((thrown) => {
        this.failures.value = [...this.failures.value, { path: arrival.path, error: messageOf(thrown) }];
      });
      this.arrivals.value = id
        ? this.arrivals.value.with(this.arrivals.value.indexOf(arrival), { ...arrival, id })
        : this.arrivals.value.filter((other) => other !== arrival);
    }
    this.free.push(analyst);
    if (this.queue.length > 0 || this.free.length < this.pool.length) return;
    this.running.value = false;
    // Photos analysed afresh may hold the examples of taught concepts.
    await this.library.edit("relearn", {}).catch(console.warn);
  }

  private async label(analyst: Analyst, { path, file }: Arrival): Promise<string | undefined> {
    const identity = await analyst.call((api) => api.identify(file, path));
    if (!identity) return undefined;
    const analyse = () => this.recogniser.analyse(analyst, file, identity.format);
    await this.library.add(identity, path, file, this.recogniser.name, analyse);
    return identity.id;
  }
}
