import address from "../../generated/tools.wasm?url";
import { type RunningWorker, startWorker } from "../workers.ts";
import { compile } from "./compile.ts";
import type { Exchange } from "./module.ts";
import type { ToolsApi } from "./tools.worker.ts";
import script from "./tools.worker.ts?worker&url";

let running: Promise<RunningWorker<ToolsApi>> | undefined;

async function start(): Promise<RunningWorker<ToolsApi>> {
  try {
    const module = await compile(address, "this part of Descry");
    const worker = startWorker<ToolsApi>(script);
    await worker.call((api) => api.start(module));
    return worker;
  } catch (thrown) {
    running = undefined;
    throw thrown;
  }
}

/** Calls a method of wasm/tools, such as "ontology.ask". The first call loads that module. */
export async function callTool<Reply>(
  method: string,
  request: unknown,
  buffers: Uint8Array[] = [],
): Promise<Exchange<Reply>> {
  running ??= start();
  return (await running).call((api) => api.call(method, request, buffers)) as Promise<Exchange<Reply>>;
}

/** Ends a call that takes too long. The next one starts the module afresh. */
export async function stopTools(): Promise<void> {
  const stopping = running;
  running = undefined;
  (await stopping)?.stop();
}
