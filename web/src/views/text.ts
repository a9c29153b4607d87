import type { Span } from "../engine/protocol.ts";

export const conceptName = (concept: string) => concept.replaceAll("_", " ");

export const fileName = (path: string) => path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);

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

const months = new Intl.DateTimeFormat("en-GB", { month: "long", timeZone: "UTC" });

/** The name of one of the engine's months: 2019-07, 2019 or undated. */
export function monthName(key: string): string {
  const [, year, month] = key.match(/^(\d{4})-(\d\d)$/) ?? [];
  return month ? `${months.format(Date.UTC(2000, Number(month) - 1))} ${year}` : sentence(key);
}

export function byteSize(bytes: number): string {
  const power = Math.min(Math.max(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 1), 4);
  const size = (bytes / 1000 ** power).toLocaleString("en-GB", { maximumSignificantDigits: 3 });
  return `${size} ${["KB", "MB", "GB", "TB"][power - 1]}`;
}

export function timeLeft(seconds: number): string {
  if (seconds < 50) return "under a minute left";
  const minutes = Math.round(seconds / 60);
  return `about ${minutes < 90 ? counted(minutes, "minute") : counted(Math.round(minutes / 60), "hour")} left`;
}
