import "../../generated/wasm_exec.js";
import { Refusal } from "../errors.ts";

export type Outcome = { reply: string; buffers: Uint8Array[] } | { error: string };
export type Handler<Result> = (method: string, request: string, buffers: Uint8Array[]) => Result;

export interface Exchange<Reply> {
  reply: Reply;
  buffers: Uint8Array[];
}

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const descryHandle: Handler<Outcome>;

/** Starts one of the Go modules, and returns its handler. */
export async function runModule(module: WebAssembly.Module): Promise<Handler<Outcome>> {
  const go = new Go();
  // run returns once main waits for requests. Its promise stands for the program's end.
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return (...request) => descryHandle(...request);
}

export function unwrap<Reply>(outcome: Outcome): Exchange<Reply> {
  if ("error" in outcome) throw new Refusal(outcome.error);
  return { reply: JSON.parse(outcome.reply), buffers: outcome.buffers };
}
