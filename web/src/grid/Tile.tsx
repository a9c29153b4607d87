import type { Hit, RGB, Summary } from "../engine/protocol.ts";
import type { Arrival } from "../intake/intake.ts";
import { outline, Raster } from "../mask/outline.ts";
import { useAnswer } from "../views/hooks.ts";
import { Overlay, Spotlight } from "../views/Overlay.tsx";
import { conceptName, fileName, percent } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { px } from "./layout.ts";
import { Glimpse, Thumbnail } from "./Thumbnail.tsx";

interface Props {
  /** It is empty while the file waits for its labels. */
  id: string;
  index: number;
  box: { left: number; top: number; width: number; height: number };
  /** It is undefined until it arrives, and null if it cannot be read. */
  summary: Summary | null | undefined;
  hit: Hit | undefined;
  arrival: Arrival | undefined;
  selected: boolean;
  onOpen(): void;
  onSelect(range: boolean): void;
  onKeyDown(event: KeyboardEvent): void;
}

export function Tile({ id, index, box, summary, hit, arrival, selected, onOpen, onSelect, onKeyDown }: Props) {
  const path = arrival?.path ?? summary?.path ?? hit?.paths[0] ?? "";
  function onClick(event: MouseEvent) {
    const selecting = event.shiftKey || (event.currentTarget as Element).closest(".selecting");
    if (id && selecting) onSelect(event.shiftKey);
    else if (id) onOpen();
  }
  return (
    <li
      class={`tile${id ? "" : " waiting"}${selected ? " selected" : ""}`}
      style={{ left: px(box.left), top: px(box.top), width: px(box.width) }}
    >
      <button
        type="button"
        title={path}
        data-index={index}
        aria-disabled={!id}
        aria-busy={id !== "" && summary === undefined}
        onClick={onClick}
        onKeyDown={onKeyDown}
      >
        <span
          class="picture"
          style={{ height: px(box.height), background: summary ? placeholder(summary.colours) : undefined }}
        >
          {arrival && <Glimpse file={arrival.file} />}
          {id && <Thumbnail id={id} alt={fileName(path) || "A photo"} />}
          {summary && hit && <MatchedRegions photo={summary} hit={hit} />}
        </span>
        <span class="caption">
          <span>{summary?.names.map(conceptName).join(", ") || fileName(path) || "…"}</span>
          {hit && (
            <span class="score">
              {percent(hit.score)} <span class="link">why</span>
            </span>
          )}
        </span>
      </button>
      {id && (
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={`Select ${fileName(path)}`}
          checked={selected}
          onClick={(event) => onSelect(event.shiftKey)}
        />
      )}
    </li>
  );
}

function placeholder(colours: RGB[]): string {
  return `linear-gradient(${[1, 5, 9, 13].map((cell) => `rgb(${colours[cell]})`)})`;
}

function MatchedRegions({ photo, hit }: { photo: Summary; hit: Hit }) {
  const { library } = useWorkspace();
  const regions = hit.regions ?? [];
  const { value } = useAnswer(async () => {
    if (regions.length === 0) return undefined;
    const raster = new Raster((await library.ask("view", { id: photo.id })).mask);
    return { width: raster.width, height: raster.height, path: outline(raster, regions) };
  }, [photo.id, photo.model, regions.join(), photo.names.join()]);
  if (!value) return null;
  return (
    <Overlay size={value}>
      <Spotlight size={value} path={value.path} />
    </Overlay>
  );
}
