// The engine's methods for editing. Go gives null for some empty lists.

import type { Label } from "../engine/protocol.ts";

/** In fractions of the photo. */
export type Point = [x: number, y: number];

export interface Drawing {
  tool: "brush" | "polygon" | "box" | "knife";
  points: Point[];
  radius?: number;
}

export interface Reshaping {
  action: "create" | "grow" | "trim" | "split" | "merge";
  drawings?: Drawing[];
  concept?: string;
  snap?: boolean;
}

export interface Doubt extends Label {
  id: string;
  region: number;
}

declare module "../engine/protocol.ts" {
  interface Region {
    box: Area["box"];
  }

  interface View {
    concepts: Label[];
  }

  interface Change {
    reversal: Opaque;
  }

  interface Questions {
    explain(request: Search & { id: string }): Clause | { diagnostic: Diagnostic };
    review(request: { concept: string; limit: number }): { doubts: Doubt[]; total: number };
  }

  interface Edits {
    labelMany(request: { ids: string[]; verdict: Verdict; concept: string }): Change;
    reshape(request: Target & Reshaping): Change;
    revert(reversal: Opaque): Change;
  }
}
