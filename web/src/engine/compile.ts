import address from "../../generated/engine.wasm?url";

export async function compile(address: string, what: string): Promise<WebAssembly.Module> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`${what} could not be loaded (${response ? `HTTP ${response.status}` : "offline"})`);
  // compileStreaming would refuse a server that does not know the media type.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Compiles the engine once, for every worker to share. */
export const compileEngine = () => compile(address, "the engine");
