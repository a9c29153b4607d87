import type { Example } from "../engine/protocol.ts";
import { Thumbnail } from "../grid/Thumbnail.tsx";
import { outline, Raster } from "../mask/outline.ts";
import { go, route } from "../route.ts";
import { useAnswer } from "../views/hooks.ts";
import { Icon } from "../views/Icon.tsx";
import { Overlay, Spotlight } from "../views/Overlay.tsx";
import { conceptName, fileName } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import "./examples.css";

/** The search's examples. Each can be turned from more to less, or dropped. */
export function Examples() {
  const { examples } = route.value;
  return (
    <ul class="row examples" aria-label="Examples">
      {examples.map((example, i) => (
        <Card
          key={`${example.id} ${example.regions}`}
          example={example}
          onChange={(...changed) => go({ examples: examples.toSpliced(i, 1, ...changed) })}
        />
      ))}
    </ul>
  );
}

function Card({ example, onChange }: { example: Example; onChange: (...changed: Example[]) => void }) {
  const { library } = useWorkspace();
  const { id, weight } = example;
  const regions = Array.isArray(example.regions) ? example.regions : [];
  const view = useAnswer(() => library.ask("view", { id }), [id]).value;
  const less = (weight ?? 1) < 0;
  const shown = view?.regions.filter((region) => regions.includes(region.id)) ?? [];
  const names = shown.map((region) => conceptName(region.labels[0]?.concept ?? "region")).join(", ");
  return (
    <li class={less ? "less" : "more"}>
      <span class="picture" style={{ "--aspect": view ? view.width / view.height : 1 }}>
        <Thumbnail id={id} alt={view ? fileName(view.path) : ""} />
        {view && shown.length > 0 && (
          <Overlay size={view.mask}>
            <Spotlight
              size={view.mask}
              path={outline(
                new Raster(view.mask),
                shown.map((region) => region.id),
              )}
            />
          </Overlay>
        )}
      </span>
      <button
        type="button"
        title={`Change to ${less ? "more" : "less"} like this`}
        onClick={() => onChange({ ...example, weight: less ? 1 : -1 })}
      >
        <strong>{less ? "Less" : "More"}</strong> like this {names}
      </button>
      <button type="button" class="button bare" aria-label="Drop this example" onClick={() => onChange()}>
        <Icon name="cross" />
      </button>
    </li>
  );
}
