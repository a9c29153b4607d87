// The engine's method for building queries.

export interface Row {
  negated: boolean;
  amount: string;
  colour: string;
  texture: string;
  subject: string;
  place: string;
  relation: string;
  object: string;
}

export interface Form {
  join: string;
  rows: Row[];
}

export interface Branch {
  op: string;
  label: string;
  text: string;
  word?: string;
  choices?: string[];
  branches?: Branch[];
}

export interface Graft {
  path: number[];
  action: "choose" | "replace" | "and" | "or" | "negate" | "remove";
  text: string;
}

export interface Composition {
  query: string;
  tree?: Branch;
  form: Form;
  choices: Record<"amount" | "colour" | "texture" | "place" | "relation", string[]>;
}

declare module "../engine/protocol.ts" {
  interface Questions {
    compose(request: { query: string; graft?: Graft } | { form: Form }): Composition;
  }
}
