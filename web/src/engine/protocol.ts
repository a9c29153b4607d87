// The requests and replies of sdk/engine, as far as the app uses them. Go gives null for some empty lists.

export type Recogniser = "classic" | "deep";
export type Verdict = "confirm" | "reject" | "relabel";
export type RGB = [number, number, number];
/** Something that the engine writes and reads, and the app only keeps. */
export type Opaque = NonNullable<unknown>;

export interface About {
  models: Record<Recogniser, string>;
  workingSide: number;
  maxBytes: number;
}

export interface Label {
  concept: string;
  score: number;
}

export interface Mask {
  width: number;
  height: number;
  runs: number[];
}

export interface Region {
  id: number;
  area: number;
  labels: Label[];
  guesses?: Label[];
  taught?: Label[];
  materials?: Label[];
  colourNames?: Label[];
  textures?: Label[];
  colour: { mean: RGB };
}

export interface View {
  id: string;
  path: string;
  taken?: string;
  keywords?: string[];
  recogniser: Recogniser;
  width: number;
  height: number;
  colours: RGB[];
  mask: Mask;
  regions: Region[];
  description: string;
  edits?: { verdict: Verdict | "outline" | "split"; concept?: string; regions?: number[] }[];
}

export interface Summary {
  id: string;
  path: string;
  width: number;
  height: number;
  taken?: string;
  colours: RGB[];
  names: string[];
  model: string;
}

/** A stretch of a query, in code points. */
export interface Span {
  start: number;
  length: number;
}

export interface Diagnostic extends Span {
  message: string;
  suggestions?: string[] | null;
}

export interface Reading {
  canonical: string;
  notes?: { message: string }[] | null;
}

export interface Clause {
  text: string;
  score: number;
  regions?: number[] | null;
  clauses?: Clause[] | null;
}

/** A photo, or some of its regions, to find more of. A negative weight finds less. */
export interface Example {
  id: string;
  regions?: number[];
  weight?: number;
}

/** A box of a sketch: left, top, right and bottom, as fractions of the photo. */
export interface Area {
  concept: string;
  box: [number, number, number, number];
}

export interface Search {
  query: string;
  examples?: Example[];
  sketch?: Area[];
}

export interface Hit {
  id: string;
  paths: string[];
  score: number;
  /** The photo's width over its height. */
  aspect: number;
  regions?: number[] | null;
  explanation?: Clause;
}

export interface Results {
  /** Absent where a search has only examples or a sketch. */
  reading?: Reading;
  hits: Hit[];
  more?: boolean;
  failure?: { message: string };
  warnings?: string[];
}

export interface Token extends Span {
  class: string;
}

export interface SavedSearch extends Search {
  name: string;
}

/** The photos of a month or a folder. */
export interface Group {
  key: string;
  photos: number;
  cover: string;
}

export interface Browsing {
  ids: string[];
  aspects: number[];
  months: Group[];
  folders: Group[];
}

export interface Completion extends Span {
  options?: { text: string; class: string }[] | null;
}

export interface Target {
  id: string;
  regions: number[];
}

export interface Change {
  concept?: string;
  edits: Record<string, Opaque[]>;
  vocabulary: Opaque;
}

export interface Photo {
  id: string;
  paths: string[];
  record: string;
  facts: Opaque;
  edits: Opaque[];
  findings?: Record<string, Opaque>;
}

export interface Pixels {
  width: number;
  height: number;
  photoWidth: number;
  photoHeight: number;
}

type Nothing = Record<string, never>;

/** What may be asked of any library. */
export interface Questions {
  list(request: { ids: string[] } | { offset: number; limit: number }): { photos: Summary[]; total: number };
  browse(request: { folder?: string; month?: string }): Browsing;
  suggest(request: Nothing): string[];
  searches(request: Nothing): SavedSearch[];
  /** The cause for each photo that cannot be shown, by id. */
  damage(request: Nothing): Record<string, string>;
  view(request: { id: string }): View;
  search(request: Search & { limit: number; explain?: boolean }): Results | { diagnostic: Diagnostic };
  complete(request: { query: string; cursor: number }): { completion: Completion; tokens: Token[] };
  concepts(request: Nothing): { concept: string; name: string; photos: number }[];
}

/** What a person may change in any library. */
export interface Edits {
  label(request: Target & { verdict: Verdict; concept: string }): Change;
  undo(request: { id: string }): Change;
  teach(request: { concept: string; examples: Target[]; counterExamples: Target[] }): Change;
  saveSearch(request: SavedSearch): Change;
  forgetSearch(request: { name: string }): Change;
  relearn(request: Nothing): Change;
}

export interface Methods extends Questions, Edits {
  about(request: Nothing): About;
  inspect(request: { name: string }): { format: string; facts: Opaque; litter?: boolean };
  backboneInput(request: Pixels): { width: number; height: number };
  analyse(request: Pixels & { outputs: string[] }): { record: string; model: string };
  add(request: { photos: Photo[]; vocabulary?: Opaque }): { failures: Record<string, string> };
  backupHeader(request: Nothing): Opaque;
  restoreHeader(request: Opaque): Nothing;
  /** The record and thumbnail are null where the library's own stand. */
  restorePhoto(request: Opaque): Photo & { recogniser: Recogniser; model: string; thumbnail: string | null };
  remove(request: { ids: string[] }): Nothing;
}

export type Request<Method extends keyof Methods> = Parameters<Methods[Method]>[0];
export type Reply<Method extends keyof Methods> = ReturnType<Methods[Method]>;
