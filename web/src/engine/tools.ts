import tools from "../../generated/tools.wasm?url";
import { type RunningWorker, startWorker } from "../workers.ts";
import { compile } from "./compile.ts";
import type { Exchange } from "./module.ts";
import type { ToolsApi } from "./tools.worker.ts";
import script from "./tools.worker.ts?worker&url";

const running = new Map<string, Promise<RunningWorker<ToolsApi>>>();

async function start(address: string): Promise<RunningWorker<ToolsApi>> {
  try {
    const module = await compile(address, "this part of Descry");
    const worker = startWorker<ToolsApi>(script);
    await worker.call((api) => api.start(module));
    return worker;
  } catch (thrown) {
    running.delete(address);
    throw thrown;
  }
}

/** Returns the way to call the methods of a module. The first call loads it. */
export function callerOf(address: string) {
  return async <Reply>(method: string, request: unknown, buffers: Uint8Array[] = []) => {
    const worker = running.get(address) ?? start(address);
    running.set(address, worker);
    return (await worker).call((api) => api.call(method, request, buffers)) as Promise<Exchange<Reply>>;
  };
}

/** Calls a method of wasm/tools, such as "ontology.ask". */
export const callTool = callerOf(tools);

/** Ends a call of wasm/tools that takes too long. The next one starts the module afresh. */
export async function stopTools(): Promise<void> {
  const stopping = running.get(tools);
  running.delete(tools);
  (await stopping)?.stop();
}
