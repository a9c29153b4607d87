export interface Passage {
  source: "caption" | "alt" | "figcaption" | "title" | "name" | "block";
  text: string;
  /** The path of its page or sidecar. */
  from?: string;
}

export interface Mention {
  concept: string;
  region?: number;
  word?: string;
  origin: "text" | "both";
  pixels: number;
  score: number;
  replaces?: string;
  passage: number;
}

declare module "../engine/protocol.ts" {
  interface View {
    passages?: Passage[];
    mentions?: Mention[];
  }
}
