import type { Failure } from "../intake/files.ts";

/** How far the labelling of some photos has come. */
export interface Progress {
  indexing: boolean;
  done: number;
  total: number;
  secondsLeft?: number;
  /** Counts the files whose photos the library had already. */
  relinked?: number;
  failures: Failure[] | null;
  /** One line that the user should see, such as why the classic recogniser is in use. */
  notice?: string;
}

export const idle: Progress = { indexing: false, done: 0, total: 0, failures: [] };
