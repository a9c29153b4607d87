import { useState } from "preact/hooks";
import type { Hit, RGB, Summary } from "../engine/protocol.ts";
import { outline, Raster } from "../mask/outline.ts";
import { go } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { useAnswer, useBlobAddress } from "./hooks.ts";
import type { Entry } from "./listing.ts";
import { Overlay, Spotlight } from "./Overlay.tsx";
import { conceptName, fileName, percent } from "./text.ts";

export function Tile({ entry: { photo, arrival, hit } }: { entry: Entry }) {
  const { library } = useWorkspace();
  const [measured, setMeasured] = useState(4 / 3);
  const thumbnail = useAnswer(async () => photo && library.thumbnail(photo.id), [photo?.id]);
  const address = useBlobAddress(thumbnail.value ?? arrival?.file);
  const [broken, setBroken] = useState<string>();
  const path = arrival?.path ?? photo?.path ?? "";
  // A sliver of a photo would take a whole row's height, or be too thin to press.
  const aspect = Math.min(Math.max(photo ? photo.width / photo.height : measured, 0.4), 5);

  return (
    <li class={photo ? "tile" : "tile waiting"} style={{ "--aspect": aspect }}>
      <button type="button" title={path} aria-disabled={!photo} onClick={() => photo && go({ photo: photo.id })}>
        <span class="picture" style={{ background: photo && placeholder(photo.colours) }}>
          {address && address !== broken && (
            <img
              src={address}
              alt={fileName(path)}
              loading="lazy"
              decoding="async"
              draggable={false}
              onLoad={({ currentTarget: image }) => setMeasured(image.naturalWidth / image.naturalHeight)}
              onError={() => setBroken(address)}
            />
          )}
          {photo && hit && <MatchedRegions photo={photo} hit={hit} />}
        </span>
        <span class="caption">
          {photo ? (
            <span>{photo.names.map(conceptName).join(", ") || fileName(path)}</span>
          ) : (
            <span class="soft">{fileName(path)}</span>
          )}
          {hit && (
            <span class="score">
              {percent(hit.score)} <span class="link">why</span>
            </span>
          )}
        </span>
      </button>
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
