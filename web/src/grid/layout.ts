/** A run of photos under one heading. */
export interface Section {
  title?: string;
  photos: number;
}

/** The photos from start up to end, side by side. The first row of a titled section has its heading above it. */
export interface Row {
  start: number;
  end: number;
  top: number;
  /** The height of the pictures, without their captions. */
  height: number;
  section: number;
  opens: boolean;
}

export interface Layout {
  rows: Row[];
  height: number;
}

export const gap = 6;
export const headingHeight = 48;
export const captionHeight = 28;

/** A sliver of a photo would take a whole row's height, or be too thin to press. */
export const shownAspect = (aspect: number | undefined) => Math.min(Math.max(aspect ?? 1, 0.4), 4);

/** Justifies rows near a height. No photo is cropped, since a match may lie in any corner. */
export function layOut(aspects: readonly number[], sections: Section[], width: number, target: number): Layout {
  const rows: Row[] = [];
  let [top, start] = [0, 0];
  const heightOf = (count: number, sum: number) => (width - gap * (count - 1)) / sum;
  for (const [section, { title, photos }] of sections.entries()) {
    const last = start + photos;
    if (title) top += headingHeight;
    for (let opens = true; start < last; opens = false) {
      let [end, sum] = [start + 1, shownAspect(aspects[start])];
      for (; end < last; end++) {
        const wider = sum + shownAspect(aspects[end]);
        // Stop where one more photo would leave the row further from the target than it is now.
        if (heightOf(end - start, sum) * heightOf(end - start + 1, wider) < target * target) break;
        sum = wider;
      }
      const fitted = heightOf(end - start, sum);
      const height = Math.round(end === last && fitted > target * 1.25 ? target : fitted);
      rows.push({ start, end, top, height, section, opens });
      top += height + captionHeight + gap;
      start = end;
    }
  }
  return { rows, height: top };
}

/** The place of the last row whose key is at most a value, or of the first row. */
export function rowAt(rows: Row[], key: "top" | "start", value: number): number {
  let [low, high] = [0, rows.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((rows[middle] as Row)[key] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The photo that a key leads to from another, or undefined if it is no such key. */
export function stepFrom(rows: Row[], index: number, key: string): number | undefined {
  const place = rowAt(rows, "start", index);
  const [row, last] = [rows[place] as Row, (rows.at(-1)?.end ?? 0) - 1];
  const across = (rowsAway: number) => {
    const other = rows[Math.min(Math.max(place + rowsAway, 0), rows.length - 1)] as Row;
    return Math.min(other.start + index - row.start, other.end - 1);
  };
  return {
    ArrowLeft: Math.max(index - 1, 0),
    ArrowRight: Math.min(index + 1, last),
    ArrowUp: across(-1),
    ArrowDown: across(1),
    PageUp: across(-3),
    PageDown: across(3),
    Home: 0,
    End: last,
  }[key];
}

export const px = (length: number) => `${length}px`;
