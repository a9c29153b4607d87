// The engine's methods for the ontology and for scenes.

import type { Label } from "../engine/protocol.ts";

export interface Taxon {
  concept: string;
  name: string;
  photos: number;
  kind: "thing" | "stuff" | "material" | "scene";
  parents: string[];
  words?: string[];
  definition?: string;
  general?: boolean;
  own?: boolean;
  taught?: boolean;
  mergedInto?: string;
}

export interface Variable {
  name: string;
  parents: string[];
  source?: "regions" | "faces" | "photo";
  necessary?: boolean;
  network?: string;
  evidence?: number;
  settled?: boolean;
  prior: number;
  posterior: number;
  regions?: number[];
}

export interface Diagram {
  concept: string;
  score: number;
  nodes: Variable[];
  opposites: Label[];
}

declare module "../engine/protocol.ts" {
  interface Questions {
    taxonomy(request: Record<string, never>): Taxon[];
    scenes(request: { id: string }): Label[];
    scene(request: { id: string; concept: string }): Diagram;
  }

  interface Edits {
    rename(request: { from: string; to: string }): Change;
    forget(request: { word: string }): Change;
  }
}
