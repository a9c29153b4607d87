import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Summary } from "../engine/protocol.ts";
import { photosById } from "../library/library.ts";
import { go } from "../route.ts";
import { useAnswer } from "../views/hooks.ts";
import { counted } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { gap, headingHeight, layOut, px, type Row, rowAt, shownAspect, stepFrom } from "./layout.ts";
import type { Listing } from "./listing.ts";
import { Scrubber } from "./Scrubber.tsx";
import { select, selection, toggle } from "./selection.ts";
import { Tile } from "./Tile.tsx";
import { useViewport } from "./viewport.ts";

/** How far beyond the window rows are drawn. */
const overscan = 500;
/** The room that the header takes. */
const headerHeight = 80;

/** Draws only the rows near the window. onEnd is called when the last is among them. */
export function Grid({ listing, onEnd }: { listing: Listing; onEnd?: () => void }) {
  const { ids, aspects, sections, hits, arrivals } = listing;
  const element = useRef<HTMLDivElement>(null);
  const { width, top, bottom } = useViewport(element);
  const target = Math.min(Math.max(width * 0.16, 112), 210) * (hits ? 1.2 : 1);
  const layout = useMemo(() => layOut(aspects, sections, Math.max(width, 1), target), [listing, width]);
  const { rows } = layout;
  const shown = width ? rows.slice(rowAt(rows, "top", top - overscan), rowAt(rows, "top", bottom + overscan) + 1) : [];
  const summaries = useSummaries(ids.slice(shown[0]?.start ?? 0, shown.at(-1)?.end ?? 0));
  const atEnd = shown.at(-1) === rows.at(-1);
  useEffect(() => void (atEnd && onEnd?.()), [atEnd, listing]);

  const reveal = (row: Row) =>
    scrollBy(0, (element.current?.getBoundingClientRect().top ?? 0) + row.top - headingHeight - headerHeight);

  /** A photo that is to have the focus as soon as its row is drawn. */
  const wanted = useRef<number | undefined>(undefined);
  function focusWanted() {
    const button = element.current?.querySelector<HTMLElement>(`[data-index="${wanted.current}"]`);
    if (!button) return;
    wanted.current = undefined;
    button.focus();
  }
  useLayoutEffect(focusWanted);

  function onKeyDown(event: KeyboardEvent, index: number) {
    if (event.altKey) return;
    const next = stepFrom(rows, index, event.key);
    if (event.ctrlKey || event.metaKey) {
      if (event.key !== "a") return;
      select(ids.filter(Boolean));
    } else if (next !== undefined) {
      wanted.current = next;
      const row = rows[rowAt(rows, "start", next)] as Row;
      if (shown.includes(row)) focusWanted();
      else reveal(row);
    } else if (event.key.toLowerCase() === "x" && ids[index]) toggle(ids[index], ids, event.shiftKey);
    else if (event.key === "Escape") select([]);
    else return;
    event.preventDefault();
  }

  function tilesOf(row: Row) {
    let left = 0;
    return ids.slice(row.start, row.end).map((id, offset) => {
      const index = row.start + offset;
      const box = { left, top: row.top, height: row.height, width: 0 };
      box.width = Math.min(shownAspect(aspects[index]) * row.height, width - left);
      left += box.width + gap;
      return (
        <Tile
          key={arrivals?.[index]?.key ?? id}
          {...{ id, index, box, hit: hits?.[index], arrival: arrivals?.[index], summary: summaries.get(id) }}
          selected={selection.value.has(id)}
          onKeyDown={(event) => onKeyDown(event, index)}
          onSelect={(range) => toggle(id, ids, range)}
          onOpen={() => go({ photo: id })}
        />
      );
    });
  }

  return (
    <div
      ref={element}
      class={selection.value.size > 0 ? "grid selecting" : "grid"}
      style={{ height: px(layout.height) }}
    >
      {shown.map(({ opens, section, top }) => {
        const { title, photos = 0 } = sections[section] ?? {};
        return (
          opens &&
          title && (
            <h3 key={section} class="section" style={{ top: px(top - headingHeight) }}>
              {title} <span class="soft">{counted(photos, "photo")}</span>
            </h3>
          )
        );
      })}
      <ul aria-label="Photos">{shown.flatMap(tilesOf)}</ul>
      {sections.length > 2 && layout.height > 4 * innerHeight && (
        <Scrubber
          layout={layout}
          sections={sections}
          current={rowAt(rows, "top", top + 2 * headerHeight)}
          onPick={reveal}
        />
      )}
    </div>
  );
}

/** Summaries come for the photos in view alone. Old ones stand in until those of a new revision arrive. */
function useSummaries(ids: string[]): Map<string, Summary | null> {
  const { library } = useWorkspace();
  const revision = library.revision.value;
  const [held] = useState({ revision, summaries: new Map<string, Summary | null>() });
  useAnswer(async () => {
    const missing = ids.filter((id) => id && (held.revision !== revision || !held.summaries.has(id)));
    const fresh = await photosById(library, missing);
    const kept = ids.flatMap((id) => (id ? [[id, fresh.get(id) ?? held.summaries.get(id) ?? null] as const] : []));
    Object.assign(held, { revision, summaries: new Map(kept) });
  }, [ids.join(), revision]);
  return held.summaries;
}
