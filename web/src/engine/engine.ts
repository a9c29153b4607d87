import "../../generated/wasm_exec.js";
import { Refusal } from "../errors.ts";
import type { Methods, Reply, Request } from "./protocol.ts";

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare function descryHandle(
  method: string,
  request: string,
  buffers: Uint8Array[],
): { reply: string; buffers: Uint8Array[] } | { error: string };

/** The Go engine. A worker holds at most one. */
export class Engine {
  private constructor() {}

  static async start(module: WebAssembly.Module): Promise<Engine> {
    const go = new Go();
    // run returns once main waits for requests. Its promise stands for the program's end.
    void go.run(await WebAssembly.instantiate(module, go.importObject));
    return new Engine();
  }

  call<Method extends keyof Methods>(
    method: Method,
    request: Request<Method>,
    buffers: Uint8Array[] = [],
  ): Reply<Method> {
    return this.exchange(method, request, buffers).reply;
  }

  /** Like call, for a reply that comes with buffers. */
  exchange<Method extends keyof Methods>(
    method: Method,
    request: Request<Method>,
    buffers: Uint8Array[],
  ): { reply: Reply<Method>; buffers: Uint8Array[] } {
    const result = descryHandle(method, JSON.stringify(request), buffers);
    if ("error" in result) throw new Refusal(result.error);
    return { reply: JSON.parse(result.reply), buffers: result.buffers };
  }
}
