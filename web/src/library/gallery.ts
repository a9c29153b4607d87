import { signal } from "@preact/signals";
import { compileEngine } from "../engine/compile.ts";
import type { Questions, Reply, Request } from "../engine/protocol.ts";
import { startWorker } from "../workers.ts";
import type { ReaderApi } from "./gallery.worker.ts";
import script from "./gallery.worker.ts?worker&url";
import type { Library } from "./library.ts";
import { type Front, fetchPublished } from "./published.ts";

/** The library of `descry site --library`. Its first view comes ready-made, and does not wait for the engine. */
export class GalleryLibrary implements Library {
  readonly revision = signal(0);
  readonly readOnly = true;
  readonly mayHoldPhotos = true;
  private readonly worker = startWorker<ReaderApi>(script);
  private readonly started: Promise<void>;

  private constructor(
    private readonly folder: string,
    private readonly front: Front,
  ) {
    this.started = compileEngine().then((module) => this.worker.call((api) => api.start(module, folder, front)));
  }

  static async open(path: string): Promise<GalleryLibrary> {
    const folder = new URL(path, location.href).href;
    const response = await fetchPublished(`${folder}gallery.json`, { cache: "no-cache" });
    if (!response) throw new Error("this site's gallery is missing");
    return new GalleryLibrary(folder, await response.json());
  }

  async ask<Method extends keyof Questions>(method: Method, request: Request<Method>) {
    const answers: Partial<Record<keyof Questions, unknown>> = this.front.answers;
    if (answers[method] && !Object.values(request).some(Boolean)) return answers[method] as Reply<Method>;
    await this.started;
    return this.worker.call((api) => api.ask(method, request)) as Promise<Reply<Method>>;
  }

  edit(): Promise<never> {
    return Promise.reject(new Error("a published gallery cannot be edited"));
  }

  thumbnail(id: string) {
    return this.picture("thumbnails", `${id}.jpg`);
  }

  preview(id: string) {
    return this.picture("previews", `${id}.jpg`);
  }

  async original(id: string) {
    return this.front.originals ? this.picture("originals", id) : undefined;
  }

  private async picture(kind: string, name: string) {
    return (await fetchPublished(`${this.folder}${kind}/${encodeURIComponent(name)}`))?.blob();
  }
}
