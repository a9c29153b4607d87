import { signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Analysis, Identity } from "../analysis/analyst.worker.ts";
import type { Edits, Questions, Recogniser, Reply, Request } from "../engine/protocol.ts";
import { startWorker } from "../workers.ts";
import type { Library } from "./library.ts";
import type { KeeperApi } from "./library.worker.ts";
import script from "./library.worker.ts?worker&url";

/** The library that this browser keeps. */
export class BrowserLibrary implements Library {
  readonly revision = signal(0);
  private readonly worker = startWorker<KeeperApi>(script);
  private readonly started: Promise<void>;
  private readonly otherTabs = new BroadcastChannel("descry-library");
  /** The files given in this visit. They are never copied. */
  private readonly originals = new Map<string, File>();

  constructor(
    engine: Promise<WebAssembly.Module>,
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
    return this.call((api) => api.thumbnail(id));
  }

  async preview(id: string) {
    return this.originals.get(id);
  }

  remove(id: string) {
    return this.change((api) => api.remove(id));
  }

  damage() {
    return this.call((api) => api.damage());
  }

  /** Adds a photo. It calls analyse only if the library lacks a record as good as the recogniser's. */
  async add(identity: Identity, path: string, file: File, recogniser: Recogniser, analyse: () => Promise<Analysis>) {
    if (!(await this.call((api) => api.link(identity, path, recogniser)))) {
      const analysis = await analyse();
      await this.change((api) => api.put(identity, path, analysis));
    }
    this.originals.set(identity.id, file);
  }

  private async call<Result>(use: (api: Remote<KeeperApi>) => Promise<Result>): Promise<Result> {
    await this.started;
    return this.worker.call(use);
  }

  private async change<Result>(use: (api: Remote<KeeperApi>) => Promise<Result>): Promise<Result> {
    const result = await this.call(use);
    this.revision.value++;
    this.otherTabs.postMessage("changed");
    return result;
  }
}
