import type { Remote } from "comlink";
import { isRefusal } from "../errors.ts";
import { type RunningWorker, startWorker } from "../workers.ts";
import type { AnalystApi } from "./analyst.worker.ts";
import script from "./analyst.worker.ts?worker&url";

/** A worker's runtime and model take some hundred megabytes, which an idle page should give back. */
const idleMilliseconds = 30_000;

/** One worker of the pool, for one call at a time. It starts when needed, and afresh after a crash. */
export class Analyst {
  private worker?: RunningWorker<AnalystApi>;
  private idleTimer?: number;

  constructor(private readonly engine: Promise<WebAssembly.Module>) {}

  async call<Result>(use: (api: Remote<AnalystApi>) => Promise<Result>): Promise<Result> {
    clearTimeout(this.idleTimer);
    try {
      if (!this.worker?.alive()) {
        const module = await this.engine;
        this.worker = startWorker<AnalystApi>(script);
        await this.worker.call((api) => api.start(module));
      }
      return await this.worker.call(use);
    } catch (thrown) {
      if (!isRefusal(thrown)) this.worker?.stop();
      throw thrown;
    } finally {
      this.idleTimer = window.setTimeout(() => this.worker?.stop(), idleMilliseconds);
    }
  }
}

/** As many analysts as leave a core and some memory for the page. */
export function analystPool(engine: Promise<WebAssembly.Module>): Analyst[] {
  const { hardwareConcurrency: cores, deviceMemory: gigabytes = 4 } = navigator as Navigator & {
    deviceMemory?: number;
  };
  const size = Math.min(cores > 2 ? cores - 1 : cores, Math.ceil(gigabytes), 8);
  return Array.from({ length: size }, () => new Analyst(engine));
}
