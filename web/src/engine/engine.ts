import { type Exchange, type Handler, type Outcome, runModule, unwrap } from "./module.ts";
import type { Methods, Reply, Request } from "./protocol.ts";

/** The Go engine, over no library but what is added to it. A worker holds at most one. */
export class Engine {
  private constructor(private readonly handle: Handler<Outcome>) {}

  static async start(module: WebAssembly.Module): Promise<Engine> {
    return new Engine(await runModule(module));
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
  ): Exchange<Reply<Method>> {
    return unwrap(this.handle(method, JSON.stringify(request), buffers));
  }
}
