import { signal } from "@preact/signals";
import { proxy, type Remote } from "comlink";
import type { Analysis, Identity } from "../analysis/analyst.worker.ts";
import type { Edits, Questions, Recogniser, Reply, Request } from "../engine/protocol.ts";
import { throttled } from "../throttle.ts";
import { startWorker } from "../workers.ts";
import type { OnProgress } from "./backup.ts";
import type { Database, Stamp } from "./database.ts";
import type { Library } from "./library.ts";
import type { KeeperApi } from "./library.worker.ts";
import script from "./library.worker.ts?worker&url";

/** While photos stream in, the views ask again no more often than this. */
const refreshMilliseconds = 1000;

/** The library that this browser keeps. */
export class BrowserLibrary implements Library {
  readonly revision = signal(0);
  /** The files that this visit can reach, by photo id. They are never copied. */
  readonly originals = new Map<string, File>();
  private readonly worker = startWorker<KeeperApi>(script);
  private readonly started: Promise<void>;
  private readonly otherTabs = new BroadcastChannel("descry-library");
  private readonly announceSoon = throttled(() => this.announce(), refreshMilliseconds);

  constructor(
    engine: Promise<WebAssembly.Module>,
    readonly database: Database,
    readonly mayHoldPhotos: boolean,
  ) {
    this.started = engine.then((module) => this.worker.call((api) => api.start(module)));
    this.otherTabs.addEventListener("message", () => this.revision.value++);
  }

  ask<Method extends keyof Questions>(method: Method, request: Request<Method>) {
    return this.call((api) => api.ask(method, request)) as Promise<Reply<Method>>;
  }

  edit<Method extends keyof Edits>(method: Method, request: Request<Method>) {
    return this.change((api) => api.edit(method, request)) as Promise<Reply<Method>>;
  }

  thumbnail(id: string) {
    return this.database.get("thumbnails", id);
  }

  /** A file that was moved or changed since it was found can no longer be read. */
  async original(id: string) {
    const file = this.originals.get(id);
    const readable = await file
      ?.slice(0, 1)
      .arrayBuffer()
      .then(Boolean, () => false);
    return readable ? file : undefined;
  }

  preview(id: string) {
    return this.original(id);
  }

  remove(...ids: string[]) {
    return this.change((api) => api.remove(ids));
  }

  /** See the keeper's method. An empty library need not wait for the engine to say that it knows no file. */
  async recall(files: Stamp[], recogniser: Recogniser): Promise<(string | undefined)[]> {
    if (!(await this.database.getKey("files", IDBKeyRange.lowerBound([])))) return [];
    return this.call((api) => api.recall(files, recogniser));
  }

  /** Adds a photo, and says whether it called analyse: only if the library lacks a record as good as the recogniser's. */
  async add(identity: Identity, stamp: Stamp, recogniser: Recogniser, analyse: () => Promise<Analysis>) {
    const linked = await this.call((api) => api.link(identity, stamp, recogniser));
    if (!linked) {
      const analysis = await analyse();
      await this.call((api) => api.put(identity, stamp, analysis));
    }
    this.announceSoon();
    return !linked;
  }

  backUp(onProgress: OnProgress) {
    return this.call((api) => api.backUp(proxy(onProgress)));
  }

  restore(file: Blob, onProgress: OnProgress) {
    void navigator.storage.persist();
    return this.change((api) => api.restore(file, proxy(onProgress)));
  }

  /** Calls the keeper, the worker that holds the engine and writes to the store. */
  async call<Result>(use: (api: Remote<KeeperApi>) => Promise<Result>): Promise<Result> {
    await this.started;
    return this.worker.call(use);
  }

  /** Like call, and then has every tab's views ask again. A change that failed may have got part of the way. */
  change<Result>(use: (api: Remote<KeeperApi>) => Promise<Result>): Promise<Result> {
    return this.call(use).finally(() => this.announce());
  }

  private announce() {
    this.revision.value++;
    this.otherTabs.postMessage("changed");
  }
}
