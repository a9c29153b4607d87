import { expose } from "comlink";
import { type Handler, type Outcome, runModule, unwrap } from "./module.ts";

let handle: Handler<Outcome>;

const tools = {
  async start(module: WebAssembly.Module): Promise<void> {
    handle = await runModule(module);
  },
  call: (method: string, request: unknown, buffers: Uint8Array[]) =>
    unwrap(handle(method, JSON.stringify(request), buffers)),
};

export type ToolsApi = typeof tools;
expose(tools);
