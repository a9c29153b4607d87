import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { View } from "../engine/protocol.ts";
import { anchors } from "../mask/anchors.ts";
import { outline, type Raster } from "../mask/outline.ts";
import { Overlay, Spotlight } from "../views/Overlay.tsx";
import { conceptName, percent } from "../views/text.ts";
import type { Camera } from "./camera.ts";
import type { Editor } from "./editor.ts";
import { tintOf } from "./hue.ts";

export const layers = { regions: signal(true), boxes: signal(false) };

/** Names on regions of fewer square pixels would cover them, and each other. The list still has them all. */
const smallestTagged = 5000;

interface Props {
  view: View;
  raster: Raster;
  editor: Editor;
  camera: Camera;
  lit: number[];
}

export function RegionLayer({ view, raster, editor, camera, lit }: Props) {
  const places = useMemo(() => anchors(raster), [raster]);
  const paths = useMemo(() => view.regions.map(({ id }) => outline(raster, [id])), [raster]);
  const litPath = useMemo(() => outline(raster, lit), [raster, lit.join()]);
  const hovered = editor.hovered.value;
  const [outlined, boxed] = [layers.regions.value, layers.boxes.value];
  if (!outlined && !boxed) return null;
  const pixels = camera.frame.width * camera.frame.height;

  return (
    <>
      <Overlay size={raster}>
        {view.regions.map(({ id, labels, box: [left, top, right, bottom] }) => (
          <g key={id} style={{ color: tintOf(labels[0]?.concept) }}>
            {outlined && <path class={id === hovered ? "region hovered" : "region"} d={paths[id - 1]} />}
            {boxed && labels[0] && (
              <path
                class="bounds"
                d={`M${left * raster.width},${top * raster.height}H${right * raster.width}V${bottom * raster.height}H${left * raster.width}Z`}
              />
            )}
          </g>
        ))}
        {lit.length > 0 && <Spotlight size={raster} path={litPath} />}
      </Overlay>
      {view.regions.map(({ id, labels: [name], area }) => {
        const [place, chosen] = [places.get(id), lit.includes(id)];
        const wanted = id === hovered || (chosen && lit.length <= 3);
        if (!name || !place || (area * pixels < smallestTagged && !wanted)) return null;
        const [x, y] = [`${place.x * 100}%`, `${place.y * 100}%`];
        // A tag is centred on its place, but never crosses the frame.
        const translate = `clamp(-${place.x * 100}cqw, -50%, ${(1 - place.x) * 100}cqw - 100%) -${y}`;
        return (
          <span
            key={id}
            class={chosen ? "tag chosen" : "tag"}
            style={{ left: x, top: y, translate, "--tint": tintOf(name.concept) }}
            aria-hidden="true"
          >
            {conceptName(name.concept)}
            {name.score === 1 ? " ✓" : wanted && ` ${percent(name.score)}`}
          </span>
        );
      })}
    </>
  );
}
