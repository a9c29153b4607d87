import { ConsoleStdout, File as Contents, OpenFile, WASI, WASIProcExit } from "@bjorn3/browser_wasi_shim";
import { expose } from "comlink";
import { messageOf } from "../errors.ts";
import { type DetectorApi, flood, type Limits } from "./protocol.ts";

// The module gets three streams, and no files, network or environment. Its memory was capped when its
// package was opened, and the page ends this worker at the deadline, or after any failure.

interface Exports {
  memory: WebAssembly.Memory;
  _initialize?(): unknown;
  _start(): unknown;
  descry_handle?(size: number): void;
}

let module: WebAssembly.Module;
let limits: Limits;
/** A reactor serves many photos. A command is started anew for each. */
let reactor: { wasi: WASI; exports: Exports } | undefined;

class Stream {
  readonly chunks: Uint8Array<ArrayBuffer>[] = [];
  size = 0;
  readonly descriptor = new ConsoleStdout((chunk) => {
    this.size += chunk.length;
    if (this.size > limits.replyBytes) throw flood(limits);
    this.chunks.push(chunk.slice());
  });
}

async function call(streams: WASI["fds"], size: number) {
  let running = reactor;
  if (!running) {
    const wasi = new WASI([], [], streams, { debug: false });
    const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: wasi.wasiImport });
    running = { wasi, exports: instance.exports as unknown as Exports };
    wasi.initialize(running);
  }
  running.wasi.fds = streams;
  if (!running.exports.descry_handle) return running.exports._start();
  reactor = running;
  return running.exports.descry_handle(size);
}

const detector: DetectorApi = {
  async start(file, _, given) {
    limits = given;
    module = await WebAssembly.compile(await file.arrayBuffer());
    if (!WebAssembly.Module.exports(module).some(({ name }) => name === "descry_handle" || name === "_start")) {
      throw new Error("its module exports neither descry_handle nor _start");
    }
  },

  async run(_, request) {
    const [output, errors] = [new Stream(), new Stream()];
    const input = new OpenFile(new Contents(request, { readonly: true }));
    try {
      await call([input, output.descriptor, errors.descriptor], request.length);
    } catch (thrown) {
      if (Math.max(output.size, errors.size) > limits.replyBytes) throw flood(limits);
      if (reactor || !(thrown instanceof WASIProcExit && thrown.code === 0)) {
        const [said] = (await new Blob(errors.chunks).text()).trim().split("\n");
        throw new Error(`it crashed: ${said || messageOf(thrown)}`);
      }
    }
    return [new Uint8Array(await new Blob(output.chunks).arrayBuffer())];
  },
};

expose(detector);
