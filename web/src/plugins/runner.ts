import type { Remote } from "comlink";
import { type RunningWorker, startWorker } from "../workers.ts";
import modelScript from "./model.worker.ts?worker&url";
import type { DetectorApi, Entry, Input, Limits } from "./protocol.ts";
import wasmScript from "./wasm.worker.ts?worker&url";

/** Starting may fetch ONNX Runtime, so it has longer than a photo does. */
const startMilliseconds = 120_000;

export class MissedDeadline extends Error {}

/** Runs one detector in a worker of its own, a photo at a time. No fault outlasts its photo. */
export class Runner {
  private worker?: RunningWorker<DetectorApi>;

  constructor(
    private readonly entry: Entry,
    private readonly limits: Limits,
    private readonly file: () => Promise<Blob>,
  ) {}

  async start(): Promise<void> {
    if (this.worker?.alive()) return;
    const file = await this.file();
    this.worker = startWorker<DetectorApi>(this.entry.kind === "model" ? modelScript : wasmScript);
    await this.within(startMilliseconds, (api) => api.start(file, this.entry, this.limits));
  }

  run(input: Input, bytes: Uint8Array): Promise<Uint8Array[]> {
    return this.within(this.entry.milliseconds, (api) => api.run(input, bytes));
  }

  stop(): void {
    this.worker?.stop();
  }

  private async within<Result>(milliseconds: number, use: (api: Remote<DetectorApi>) => Promise<Result>) {
    const worker = this.worker;
    if (!worker) throw new Error("it has not been started");
    let late = false;
    const deadline = setTimeout(() => {
      late = true;
      worker.stop();
    }, milliseconds);
    try {
      return await worker.call(use);
    } catch (thrown) {
      worker.stop();
      throw late ? new MissedDeadline(`it gave no answer in ${milliseconds / 1000}s`) : thrown;
    } finally {
      clearTimeout(deadline);
    }
  }
}
