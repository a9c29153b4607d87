import { signal } from "@preact/signals";
import runtime from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import type { Recogniser } from "../engine/protocol.ts";
import { isRefusal, messageOf } from "../errors.ts";
import { keepAlso } from "../offline.ts";
import type { ModelFile } from "../site.ts";
import type { Analyst } from "./analyst.ts";
import type { Analysis } from "./analyst.worker.ts";
import { fetchModel } from "./model.ts";

/** Labels with the deep recogniser while that works, and otherwise with the classic one. */
export class BestRecogniser {
  /** The share of the model that has arrived, while it downloads. */
  readonly download = signal<number | undefined>(undefined);
  /** Why the classic recogniser is in use. */
  readonly notice = signal("");
  private model?: Blob;

  constructor(private readonly file: ModelFile | undefined) {}

  get name(): Recogniser {
    return this.model ? "deep" : "classic";
  }

  /** The recogniser that this site offers, known before its model is fetched. */
  get hopedFor(): Recogniser {
    return this.file ? "deep" : "classic";
  }

  /** Readies the deep recogniser, giving it another chance if it failed before. */
  async prepare(): Promise<void> {
    try {
      if (!this.file) throw new Error("this site carries no model");
      this.model ??= await fetchModel(this.file, (share) => {
        this.download.value = share;
      });
      void keepAlso(runtime);
      this.notice.value = "";
    } catch (thrown) {
      this.fallBack(messageOf(thrown));
    } finally {
      this.download.value = undefined;
    }
  }

  async analyse(analyst: Analyst, file: File, format: string): Promise<Analysis> {
    for (let crashes = 0; this.model; crashes++) {
      try {
        const model = this.model;
        return await analyst.call((api) => api.analyse(file, format, model));
      } catch (thrown) {
        if (isRefusal(thrown)) throw thrown;
        console.warn(thrown);
        if (crashes > 0) this.fallBack("the deep recogniser failed to run in this browser");
      }
    }
    return analyst.call((api) => api.analyse(file, format));
  }

  private fallBack(cause: string) {
    this.model = undefined;
    this.notice.value = `Using the classic recogniser, which is less accurate: ${cause}.`;
  }
}
