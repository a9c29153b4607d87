import runtime from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";

/** Runs the graph on RGB bytes, and returns the bytes of each output by name. */
export type Backbone = (rgb: Uint8Array, width: number, height: number) => Promise<Map<string, Uint8Array>>;

export function openSession(model: ArrayBuffer): Promise<InferenceSession> {
  // Threads need isolation headers, which static hosts often cannot set. The pool gives the parallelism.
  env.wasm.numThreads = 1;
  env.wasm.wasmPaths = { wasm: runtime };
  return InferenceSession.create(model, { executionProviders: ["wasm"] });
}

export async function openBackbone(model: Blob): Promise<Backbone> {
  const session = await openSession(await model.arrayBuffer());
  return async (rgb, width, height) => {
    const outputs = await session.run({ pixels: new Tensor("uint8", rgb, [height, width, 3]) });
    return new Map(
      Object.entries(outputs).map(([name, tensor]) => {
        const { buffer, byteOffset, byteLength } = tensor.data as Float32Array;
        return [name, new Uint8Array(buffer, byteOffset, byteLength)];
      }),
    );
  };
}
