import { expose } from "comlink";
import { Engine } from "../engine/engine.ts";
import type { About, Opaque, Pixels } from "../engine/protocol.ts";
import { messageOf, Refusal } from "../errors.ts";
import { sha256 } from "../sha256.ts";
import type { Backbone } from "./backbone.ts";
import { decode } from "./decode.ts";
import { loadWeights } from "./weights.ts";

export interface Identity {
  id: string;
  format: string;
  facts: Opaque;
}

export interface Analysis {
  record: string;
  model: string;
  thumbnail: Blob;
}

/** WebAssembly memory never shrinks, so the engine sees no more of a file than this. */
const inspectedBytes = 32 << 20;

let engine: Engine;
let about: About;
let backbone: Backbone | undefined;

async function read(blob: Blob): Promise<ArrayBuffer> {
  return blob.arrayBuffer().catch(() => {
    throw new Refusal("the file could not be read: it may have been moved or changed");
  });
}

async function runBackbone(model: Blob, size: Pixels, rgba: Uint8Array) {
  backbone ??= await (await import("./backbone.ts")).openBackbone(model);
  const { reply: input, buffers } = engine.exchange("backboneInput", size, [rgba]);
  return backbone(buffers[0] as Uint8Array, input.width, input.height);
}

const analyst = {
  async start(module: WebAssembly.Module): Promise<void> {
    engine = await Engine.start(module);
    about = engine.call("about", {});
  },

  /** Names a photo by its content and reads its facts. It returns nothing for a system's litter. */
  async identify(file: File, path: string): Promise<Identity | undefined> {
    const head = await read(file.slice(0, inspectedBytes));
    const { format, facts, litter } = engine.call("inspect", { name: path }, [new Uint8Array(head)]);
    if (litter) return undefined;
    if (file.size > about.maxBytes) throw new Refusal(`the file is over the limit of ${about.maxBytes >> 20} MB`);
    return { id: await sha256(file.size > head.byteLength ? await read(file) : head), format, facts };
  },

  /** Labels a photo: with the deep recogniser if given its model, and otherwise with the classic one. */
  async analyse(file: File, format: string, model?: Blob): Promise<Analysis> {
    const { pixels, thumbnail, ...photoSize } = await decode(file, about.workingSide).catch(() => {
      throw new Refusal(
        format === "HEIC" || format === "TIFF"
          ? `this browser cannot decode this ${format} file: convert it to JPEG, or use the descry command`
          : `the ${format} data is damaged, or too large for this browser`,
      );
    });
    const size = { width: pixels.width, height: pixels.height, ...photoSize };
    const rgba = new Uint8Array(pixels.data.buffer);
    try {
      await loadWeights(model ? "deep" : "classic");
      const outputs = model ? await runBackbone(model, size, rgba) : new Map<string, Uint8Array>();
      const made = engine.call("analyse", { ...size, outputs: [...outputs.keys()] }, [rgba, ...outputs.values()]);
      return { record: made.record, model: made.model, thumbnail };
    } catch (thrown) {
      // Any pixels can be labelled, so from here a refusal is the recogniser's fault and not the file's.
      throw new Error(messageOf(thrown));
    }
  },
};

export type AnalystApi = typeof analyst;
expose(analyst);
