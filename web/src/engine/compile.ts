import address from "../../generated/engine.wasm?url";

/** Compiles the engine once, for every worker to share. */
export async function compileEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the engine could not be loaded (HTTP ${response.status})`);
  // compileStreaming would refuse a server that does not know the media type.
  return WebAssembly.compile(await response.arrayBuffer());
}
