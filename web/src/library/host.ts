import { signal } from "@preact/signals";
import type { Edits, Questions, Reply, Request } from "../engine/protocol.ts";
import { messageOf } from "../errors.ts";
import { Pace } from "../intake/pace.ts";
import type { Library } from "./library.ts";
import { idle, type Progress } from "./progress.ts";

const pollMilliseconds = 1000;

/** The library of `descry serve PATH`. */
export class HostLibrary implements Library {
  readonly revision = signal(0);
  readonly mayHoldPhotos = true;
  readonly progress = signal<Progress>({ ...idle, indexing: true });

  constructor(
    private readonly api: string,
    private readonly token: string,
  ) {
    void this.followIndexing();
  }

  ask<Method extends keyof Questions>(method: Method, request: Request<Method>): Promise<Reply<Method>> {
    return this.post(method, request);
  }

  async edit<Method extends keyof Edits>(method: Method, request: Request<Method>): Promise<Reply<Method>> {
    const reply = await this.post(method, request);
    this.revision.value++;
    return reply;
  }

  async thumbnail(id: string) {
    return (await this.fetch(`photos/${encodeURIComponent(id)}/thumbnail`)).blob();
  }

  async preview(id: string) {
    return (await this.fetch(`photos/${encodeURIComponent(id)}/preview`)).blob();
  }

  async original(id: string) {
    return (await this.fetch(`photos/${encodeURIComponent(id)}/original`).catch(() => undefined))?.blob();
  }

  private async followIndexing() {
    const pace = new Pace();
    try {
      for (;;) {
        const progress: Progress = await (await this.fetch("progress")).json();
        if (progress.done > 0) pace.mark(progress.done - this.progress.value.done);
        this.progress.value = { ...progress, secondsLeft: pace.secondsFor(progress.total - progress.done) };
        this.revision.value++;
        if (!this.progress.value.indexing) return;
        await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
      }
    } catch (thrown) {
      console.warn(messageOf(thrown));
      // The views ask again, meet the same fault, and show it.
      this.progress.value = { ...this.progress.value, indexing: false };
      this.revision.value++;
    }
  }

  private async post(method: string, request: unknown) {
    return (await this.fetch(`engine/${method}`, { method: "POST", body: JSON.stringify(request) })).json();
  }

  private async fetch(path: string, init?: RequestInit): Promise<Response> {
    const headers = { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" };
    const response = await fetch(this.api + path, { ...init, headers }).catch(() => {
      throw new Error("descry serve is not answering: start it again, and open the address that it prints");
    });
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
    throw new Error(error);
  }
}
