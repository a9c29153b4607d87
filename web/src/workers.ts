import { type Remote, wrap } from "comlink";

export interface RunningWorker<Api> {
  /** Calls the worker. Where a bare call would hang on a dead worker, this rejects. */
  call<Result>(use: (api: Remote<Api>) => Promise<Result>): Promise<Result>;
  alive(): boolean;
  stop(): void;
}

/**
 * Starts a module worker through a blob. A worker started from its own address takes its content
 * security policy from response headers, which static hosts do not send; this one inherits the page's.
 */
export function startWorker<Api>(script: string): RunningWorker<Api> {
  const source = `import ${JSON.stringify(new URL(script, location.href).href)};`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  const api = wrap<Api>(worker);
  const waiting = new Set<(cause: Error) => void>();
  let death: Error | undefined;

  function end(cause: Error) {
    death ??= cause;
    worker.terminate();
    URL.revokeObjectURL(address);
    for (const reject of waiting) reject(death);
  }
  worker.addEventListener("error", (event) => end(new Error(event.message || "a worker could not be loaded")));

  return {
    call: (use) =>
      new Promise((resolve, reject) => {
        if (death) throw death;
        waiting.add(reject);
        use(api)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    alive: () => !death,
    stop: () => end(new Error("the worker was stopped")),
  };
}
