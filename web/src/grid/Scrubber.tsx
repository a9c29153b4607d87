import { useMemo } from "preact/hooks";
import type { Layout, Row, Section } from "./layout.ts";

interface Props {
  layout: Layout;
  sections: Section[];
  /** The place of the row at the top of the window. */
  current: number;
  onPick(row: Row): void;
}

/** Years closer than this share of the rail would be drawn over each other. */
const spacing = 0.035;

/** A rail of years along the window's edge, to drag through a long library. */
export function Scrubber({ layout: { rows }, sections, current, onPick }: Props) {
  const years = useMemo(() => {
    const marks: { year: string; share: number }[] = [];
    for (const [place, { opens, section }] of rows.entries()) {
      const year = opens && sections[section]?.title?.match(/\d{4}$/)?.[0];
      const [share, last] = [place / rows.length, marks.at(-1)];
      if (year && year !== last?.year && share - (last?.share ?? -1) > spacing) marks.push({ year, share });
    }
    return marks;
  }, [rows]);
  const title = sections[rows[current]?.section ?? 0]?.title;
  return (
    <div class="scrubber">
      <input
        type="range"
        aria-label="Jump to a date"
        aria-valuetext={title}
        max={rows.length - 1}
        value={current}
        onInput={({ currentTarget }) => onPick(rows[currentTarget.valueAsNumber] as Row)}
      />
      {years.map(({ year, share }) => (
        <span key={year} class="year" aria-hidden="true" style={{ top: `${share * 100}%` }}>
          {year}
        </span>
      ))}
      <span class="now" aria-hidden="true" style={{ top: `${(current / rows.length) * 100}%` }}>
        {title}
      </span>
    </div>
  );
}
