// The engine's methods for ontologies, and what the tools that mine one reply.

export interface Revision {
  stage: string;
  concept: string;
  before: number;
  after: number;
  because: string;
}

export interface Imported {
  name: string;
  plugin?: boolean;
  axioms: number;
  words: string[] | null;
  warnings: string[] | null;
}

export interface Companion {
  id: string;
  photos: number;
  with: number;
  spatial: number[];
}

export interface Concept {
  id: string;
  parent?: string;
  photos?: number;
  frequency?: number;
  alone?: number;
  companions?: Companion[];
}

export interface Proposal {
  id: string;
  members: string[];
  above: [upper: string, lower: string][];
  degree: number;
  photos: number;
}

export interface Report {
  photos: number;
  concepts: Concept[];
  annotations: { concepts: string[]; photos: number }[];
  proposals: Proposal[];
}

declare module "../engine/protocol.ts" {
  interface Region {
    revisions?: Revision[];
  }

  interface View {
    revisions?: Revision[];
  }

  interface Questions {
    ontologies(request: Record<string, never>): Imported[];
    ontology(request: { name: string }): Opaque;
    records(request: { offset: number; limit: number }): { records: string[]; total: number };
  }

  interface Edits {
    addOntology(request: { name: string; ontology: Opaque }): Change;
    removeOntology(request: { name: string }): Change;
  }
}
