import type { Span } from "../engine/protocol.ts";

export const conceptName = (concept: string) => concept.replaceAll("_", " ");

export const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en-GB")} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The text before, in and after a span. The engine counts code points, and JavaScript does not. */
export function splitAt(text: string, { start, length }: Span): [before: string, inside: string, after: string] {
  const points = Array.from(text);
  const part = (from: number, to?: number) => points.slice(from, to).join("");
  return [part(0, start), part(start, start + length), part(start + length)];
}
