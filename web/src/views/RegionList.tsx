import { useEffect, useRef } from "preact/hooks";
import type { Region, View } from "../engine/protocol.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { useAction } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { RegionEditor } from "./RegionEditor.tsx";
import { Score } from "./Score.tsx";
import { conceptName } from "./text.ts";

interface Props {
  view: View;
  selected: number | undefined;
  onToggle: (region: number) => void;
}

export function RegionList({ view, selected, onToggle }: Props) {
  const { library } = useWorkspace();
  const undo = useAction();
  const lastEdit = view.edits?.at(-1);
  return (
    <section>
      <h3>Regions</h3>
      <p class="soft hint">
        {lastEdit ? (
          <button type="button" class="link" onClick={() => undo.run(() => library.edit("undo", { id: view.id }))}>
            Undo: {lastEdit.verdict} “{conceptName(lastEdit.concept)}”
          </button>
        ) : (
          "Choose one to confirm or correct its label."
        )}
      </p>
      <Alert cause={undo.error} />
      <ul class="regions">
        {view.regions
          .toSorted((a, b) => b.area - a.area)
          .map((region) => (
            <Row key={region.id} view={view} region={region} open={region.id === selected} onToggle={onToggle} />
          ))}
      </ul>
    </section>
  );
}

function Row({ view, region, open, onToggle }: Pick<Props, "view" | "onToggle"> & { region: Region; open: boolean }) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (open) row.current?.scrollIntoView({ block: "nearest" });
  }, [open]);
  const [best] = region.labels;
  return (
    <li ref={row}>
      <button type="button" class="scored" aria-expanded={open} onClick={() => onToggle(region.id)}>
        <span class="swatch" style={{ background: `rgb(${region.colour.mean})` }} />
        <span class={best ? "name" : "name soft"}>{best ? conceptName(best.concept) : "unnamed"}</span>
        {best?.score === 1 ? (
          <span class="row confirmed">
            <Icon name="tick" />
            confirmed
          </span>
        ) : (
          best && <Score value={best.score} />
        )}
      </button>
      {open && <RegionEditor view={view} region={region} />}
    </li>
  );
}
