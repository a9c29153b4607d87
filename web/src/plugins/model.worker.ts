import { expose } from "comlink";
import { type InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { openSession } from "../analysis/backbone.ts";
import { type DetectorApi, flood, type Limits } from "./protocol.ts";

let session: InferenceSession;
let wanted: string[];
let limits: Limits;

const detector: DetectorApi = {
  async start(file, entry, given) {
    [session, wanted, limits] = [await openSession(await file.arrayBuffer()), entry.outputs ?? [], given];
  },

  async run({ name = "", shape }, bytes) {
    const outputs = await session.run({ [name]: new Tensor("float32", new Float32Array(bytes.buffer), shape) }, wanted);
    return wanted.map((output) => {
      const values = outputs[output]?.data;
      if (!(values instanceof Float32Array)) throw new Error(`its model's output “${output}” is not float32`);
      if (values.byteLength > limits.replyBytes) throw flood(limits);
      return new Uint8Array(values.slice().buffer);
    });
  },
};

expose(detector);
