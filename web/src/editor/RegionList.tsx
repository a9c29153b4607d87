import { useEffect, useRef } from "preact/hooks";
import type { Region, View } from "../engine/protocol.ts";
import { RegionName } from "../pagetext/Passages.tsx";
import { Icon } from "../views/Icon.tsx";
import type { Editor } from "./editor.ts";
import { tintOf } from "./hue.ts";
import { RegionEditor } from "./RegionEditor.tsx";
import { Score } from "./Score.tsx";

export function RegionList({ view, editor }: { view: View; editor: Editor }) {
  return (
    <section>
      <h3>Regions</h3>
      <ul class="regions">
        {editor.regions.map((region) => (
          <Row key={region.id} view={view} region={region} editor={editor} />
        ))}
      </ul>
    </section>
  );
}

function Row({ view, region, editor }: { view: View; region: Region; editor: Editor }) {
  const row = useRef<HTMLLIElement>(null);
  const open = editor.region?.id === region.id;
  useEffect(() => {
    if (open) row.current?.scrollIntoView({ block: "nearest" });
  }, [open]);
  const hover = (id: number) => () => {
    editor.hovered.value = id;
  };
  const [best] = region.labels;
  return (
    <li ref={row}>
      <button
        type="button"
        class="scored"
        aria-pressed={editor.selected.value.includes(region.id)}
        onClick={(event) => editor.choose(region.id, event.shiftKey || event.ctrlKey || event.metaKey)}
        onPointerEnter={hover(region.id)}
        onPointerLeave={hover(0)}
      >
        <span class="swatch" style={{ background: tintOf(best?.concept) }} />
        <RegionName view={view} region={region} />
        {best?.score === 1 ? (
          <span class="row confirmed">
            <Icon name="tick" />
            confirmed
          </span>
        ) : (
          best && <Score value={best.score} />
        )}
      </button>
      {open && <RegionEditor view={view} region={region} editor={editor} />}
    </li>
  );
}
