// The types of sdk/plugin/tools.
import type { Opaque } from "../engine/protocol.ts";

declare module "../engine/protocol.ts" {
  interface Questions {
    about(request: Record<string, never>): About;
  }
}

export interface Summary {
  name: string;
  version: string;
  kind: "vocabulary" | "wasm" | "model";
  description: string;
  licence?: string;
  sha256: string;
  words: string[];
}

/** Only a detector that is in use has a stamp. */
export interface Entry extends Summary {
  stamp?: string;
  milliseconds: number;
  outputs?: string[];
  fault?: string;
}

export interface Limits {
  packageBytes: number;
  replyBytes: number;
  out: number;
  missedDeadline: number;
}

export interface Listing {
  installed: Opaque[];
  entries: Entry[];
  added?: Summary;
  limits: Limits;
}

/** Describes the bytes to send to a detector. Only a model's have a name and a shape. */
export interface Input {
  name?: string;
  shape?: number[];
  waiting?: boolean;
  skipped?: Findings[string];
}

export type Findings = Record<string, { stamp: string }>;

/** A worker that holds one detector. */
export interface DetectorApi {
  start(file: Blob, entry: Entry, limits: Limits): Promise<void>;
  /** Returns a module's answer, or a model's outputs. */
  run(input: Input, bytes: Uint8Array): Promise<Uint8Array[]>;
}

export const flood = ({ replyBytes }: Limits) => new Error(`its reply is over the limit of ${replyBytes >> 20} MiB`);
