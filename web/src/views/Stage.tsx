import { useMemo } from "preact/hooks";
import type { View } from "../engine/protocol.ts";
import { anchors } from "../mask/anchors.ts";
import { outline, Raster } from "../mask/outline.ts";
import { useWorkspace } from "../workspace.ts";
import { useAnswer, useBlobAddress } from "./hooks.ts";
import { Overlay, Spotlight } from "./Overlay.tsx";
import { conceptName } from "./text.ts";

interface Props {
  view: View;
  preview: Blob | undefined;
  lit: number[];
  outlined: boolean;
  onPick: (region: number) => void;
}

/** Names on smaller regions would cover them, and each other. The list still has them all. */
const smallestTagged = 0.015;

/** The photo with its regions. The list beside it does the same job for a keyboard. */
export function Stage({ view, preview, lit, outlined, onPick }: Props) {
  const { library } = useWorkspace();
  const thumbnailAddress = useBlobAddress(useAnswer(() => library.thumbnail(view.id), [view.id]).value);
  const previewAddress = useBlobAddress(preview);
  const { raster, shapes } = useMemo(() => {
    const raster = new Raster(view.mask);
    const places = anchors(raster);
    const shapes = view.regions.map((region) => ({
      region,
      path: outline(raster, [region.id]),
      place: places.get(region.id),
    }));
    return { raster, shapes };
  }, [view.mask.runs.join(), JSON.stringify(view.regions.map((region) => region.labels[0]))]);
  const litPath = useMemo(() => outline(raster, lit), [raster, lit.join()]);

  return (
    <div class="stage">
      <div class="picture">
        {thumbnailAddress && <img src={thumbnailAddress} alt={view.description} draggable={false} />}
        {previewAddress && <img src={previewAddress} alt="" draggable={false} />}
        {outlined && (
          <Overlay size={raster}>
            {shapes.map(({ region, path }) => (
              // biome-ignore lint/a11y/noStaticElementInteractions: the list of regions is the accessible control.
              <path key={region.id} class="region" d={path} onClick={() => onPick(region.id)} />
            ))}
            {lit.length > 0 && <Spotlight size={raster} path={litPath} />}
          </Overlay>
        )}
        {outlined &&
          shapes.map(({ region: { id, labels, area }, place }) => {
            const chosen = lit.includes(id);
            if (!labels[0] || !place || (area < smallestTagged && !(chosen && lit.length <= 3))) return null;
            const [x, y] = [`${place.x * 100}%`, `${place.y * 100}%`];
            // A tag is centred on its place, but never crosses the frame.
            const translate = `clamp(-${place.x * 100}cqw, -50%, ${(1 - place.x) * 100}cqw - 100%) -${y}`;
            return (
              <span
                key={id}
                class={chosen ? "tag chosen" : "tag"}
                style={{ left: x, top: y, translate }}
                aria-hidden="true"
              >
                {conceptName(labels[0].concept)}
              </span>
            );
          })}
      </div>
    </div>
  );
}
