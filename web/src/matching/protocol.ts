// The requests and replies of sdk/ontology/match/tools, and the engine's for links.

import type { Opaque } from "../engine/protocol.ts";

export interface Term {
  source: string;
  name: string;
  iri?: string;
}

export interface Link {
  from: Term;
  to: Term;
  relation: string;
  confidence: number;
  verdict?: "accepted" | "rejected";
}

export interface Instance {
  id: string;
  path: string;
  keywords?: string[];
  record?: string;
}

export interface Listing {
  source: { name: string; instances: { id: string }[] | null } & Opaque;
  missing: number;
}

export interface Options {
  representation: string;
  measure: string;
  hideNames: boolean;
  minPhotos: number;
}

export interface Concept {
  name: string;
  photos: number;
  examples: string[];
  signs: string[];
}

export interface Vocabulary {
  name: string;
  photos: number;
  concepts: Concept[];
  skipped?: string[];
}

export interface Table {
  from: number;
  to: number;
  similarity: number[][];
  links: Link[];
}

export interface Report {
  vocabularies: Vocabulary[];
  tables: Table[];
  graph: {
    nodes: { importance: number }[];
    edges: { from: number; to: number; weight: number }[];
    modules: number[][];
  };
}

declare module "../engine/protocol.ts" {
  interface Questions {
    links(request: Record<string, never>): Link[];
    instances(request: { ids: string[] } | { offset: number; limit: number }): { photos: Instance[]; total: number };
  }
  interface Edits {
    decide(request: { links: Link[] }): Change;
  }
}

/** Identifies a link's two terms, whichever comes first. */
export const pairOf = ({ from, to }: Link) =>
  String([from, to].map(({ source, name }) => JSON.stringify([source, name])).sort());
