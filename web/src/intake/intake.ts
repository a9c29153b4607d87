import { signal } from "@preact/signals";
import type { Analyst } from "../analysis/analyst.ts";
import type { BestRecogniser } from "../analysis/recogniser.ts";
import { isRefusal, isStorageFull, messageOf } from "../errors.ts";
import type { BrowserLibrary } from "../library/browser.ts";
import { noFolder, type Stamp } from "../library/database.ts";
import { idle, type Progress } from "../library/progress.ts";
import { mayBeText, Texts } from "../pagetext/texts.ts";
import { throttled } from "../throttle.ts";
import type { Given, GivenFile } from "./files.ts";
import { Pace } from "./pace.ts";

/** A file of the latest batch. It has an id once it is in the library. */
export interface Arrival extends GivenFile {
  key: number;
  folder: number;
  id?: string;
  dropped?: boolean;
}

export interface Origin {
  /** The key of the followed folder that is being listed, whole. */
  folder?: number;
  /** The user did not ask: files that were refused or removed before are passed over. */
  quiet?: boolean;
}

const refreshMilliseconds = 250;

const stampOf = ({ path, file }: GivenFile, folder: number): Stamp => ({
  folder,
  path,
  size: file.size,
  modified: file.lastModified,
});

/** Takes the files that the user gives, and has a pool of analysts label them into the library. */
export class Intake {
  /** The latest batch, in order, less what proved to be no photo or was known by its stamp. */
  readonly arrivals = signal<readonly Arrival[]>([]);
  /** Whether the grid shows that batch, and not the library. */
  readonly shown = signal(false);
  readonly paused = signal(false);
  readonly progress = signal<Progress>(idle);

  private batch: Arrival[] = [];
  /** The place in the batch of the first file that no analyst has taken. */
  private next = 0;
  /** The cause for each path that was left out. */
  private readonly failures = new Map<string, string>();
  private relinked = 0;
  private asked = false;
  private listing = 0;
  private unfinished = false;
  private keys = 0;
  private prepared?: Promise<void>;
  /** The folders that were listed without a fault, each with its paths. */
  private readonly listed = new Map<number, Set<string>>();
  private readonly free: Analyst[];
  private readonly texts: Texts;
  private readonly pace = new Pace();
  private readonly reportSoon = throttled(() => this.report(), refreshMilliseconds);

  constructor(
    private readonly library: BrowserLibrary,
    private readonly pool: readonly Analyst[],
    readonly recogniser: BestRecogniser,
  ) {
    this.free = [...pool];
    this.texts = new Texts(library);
    addEventListener("beforeunload", (event) => {
      // A followed folder resumes by itself, but the queue of other files would be lost.
      if (this.batch.slice(this.next).some(({ folder }) => folder === noFolder)) event.preventDefault();
    });
  }

  get busy(): boolean {
    return this.listing > 0 || this.next < this.batch.length || this.free.length < this.pool.length;
  }

  /** Resolves once the files are listed. Their labelling goes on. */
  async add(lists: Iterable<Given[]> | AsyncIterable<Given[]>, { folder = noFolder, quiet }: Origin = {}) {
    if (!this.busy) this.begin(quiet);
    this.listing++;
    if (!quiet) {
      this.asked = true;
      this.paused.value = false;
      // Asks the browser not to clear the library when its disk runs low.
      void navigator.storage.persist();
    }
    this.report();
    const paths = new Set<string>();
    let whole = folder !== noFolder;
    try {
      for await (const given of lists) {
        for (const item of given) paths.add(item.path);
        if (given.some((item) => "error" in item)) whole = false;
        this.texts.note(given);
        await this.queue(given, folder, quiet);
      }
      if (whole) this.listed.set(folder, paths);
    } catch (thrown) {
      this.failures.set("The library", messageOf(thrown));
    }
    this.listing--;
    await this.finishIfDone();
  }

  pause(): void {
    this.paused.value = true;
  }

  resume(): void {
    this.paused.value = false;
    this.pace.reset();
    this.startWork();
  }

  /** Clears away what is said of a batch that has ended. */
  dismiss(): void {
    if (this.busy) return;
    this.begin();
    this.report();
  }

  private begin(quiet = false) {
    [this.batch, this.next, this.asked, this.prepared] = [[], 0, false, undefined];
    if (!quiet) {
      this.failures.clear();
      this.relinked = 0;
    }
    this.shown.value = false;
    this.pace.reset();
  }

  private async queue(given: Given[], folder: number, quiet = false) {
    for (const item of given) if ("error" in item) this.failures.set(item.path, item.error);
    const files = given.filter((item) => "file" in item);
    const stamps = files.map((file) => stampOf(file, folder));
    const ids = await this.library.recall(stamps, this.recogniser.hopedFor);
    for (const [i, given] of files.entries()) {
      const id = ids[i];
      if (id) {
        this.library.originals.set(id, given.file);
        if (!quiet) this.relinked++;
      } else if (id === undefined || !quiet) {
        this.batch.push({ ...given, folder, key: this.keys++ });
        if (!quiet) this.shown.value = true;
      }
    }
    this.report();
    this.startWork();
  }

  private startWork() {
    if (this.next < this.batch.length) for (const analyst of this.free.splice(0)) void this.work(analyst);
  }

  private async work(analyst: Analyst) {
    this.prepared ??= this.recogniser.prepare();
    await this.prepared;
    while (!this.paused.value && this.next < this.batch.length) {
      const arrival = this.batch[this.next++] as Arrival;
      await this.label(analyst, arrival).catch((thrown) => this.fail(arrival, thrown));
      arrival.dropped = !arrival.id;
      this.reportSoon();
    }
    this.free.push(analyst);
    await this.finishIfDone();
  }

  private async label(analyst: Analyst, arrival: Arrival) {
    const { path, file, folder } = arrival;
    const stamp = stampOf(arrival, folder);
    const identity = await analyst.call((api) => api.identify(file, path));
    if (!identity) return this.library.call((api) => api.refuse(stamp));
    const analyse = () => this.recogniser.analyse(analyst, file, identity.format);
    if (!(await this.library.add(identity, stamp, this.recogniser.name, analyse))) this.relinked++;
    this.library.originals.set(identity.id, file);
    arrival.id = identity.id;
    this.pace.mark();
  }

  private async fail(arrival: Arrival, thrown: unknown) {
    this.failures.set(arrival.path, messageOf(thrown));
    // The rest would be labelled in vain.
    if (isStorageFull(thrown) && this.next < this.batch.length) this.pause();
    if (isRefusal(thrown)) {
      await this.library.call((api) => api.refuse(stampOf(arrival, arrival.folder))).catch(console.warn);
    }
  }

  private async finishIfDone(): Promise<void> {
    this.unfinished = this.busy;
    if (this.unfinished) return;
    this.listing++;
    const listed = [...this.listed];
    this.listed.clear();
    try {
      await this.texts.read(listed, this.batch.length > 0, this.failures);
    } catch (thrown) {
      this.failures.set("Pages and sidecars", messageOf(thrown));
    }
    await this.library
      .change(async (api) => {
        for (const [folder, paths] of listed) await api.prune(folder, paths);
        // Photos analysed afresh may hold the examples of taught concepts.
        if (this.batch.length > 0) await api.edit("relearn", {});
      })
      .catch(console.warn);
    this.listing--;
    // More may have been given meanwhile.
    if (this.unfinished && !this.busy) return this.finishIfDone();
    this.report();
  }

  private report() {
    const arrivals = this.batch.filter((arrival) => !arrival.dropped);
    const done = arrivals.filter((arrival) => arrival.id).length;
    this.arrivals.value = arrivals;
    this.progress.value = {
      indexing: this.busy && (this.asked || this.batch.length > 0),
      done,
      total: arrivals.length,
      secondsLeft: this.pace.secondsFor(arrivals.length - done),
      relinked: this.relinked,
      failures: Array.from(this.failures, ([path, error]) => ({ path, error })).filter(
        ({ path }) => !this.busy || !mayBeText(path),
      ),
      notice: this.batch.length > 0 ? this.recogniser.notice.value : "",
    };
  }
}
