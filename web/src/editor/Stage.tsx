import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { View } from "../engine/protocol.ts";
import { Raster } from "../mask/outline.ts";
import { Icon } from "../views/Icon.tsx";
import { percent } from "../views/text.ts";
import type { Camera } from "./camera.ts";
import { Drawings } from "./Drawings.tsx";
import type { Editor } from "./editor.ts";
import { gestures, onPhoto, steer } from "./gestures.ts";
import { PhotoImage } from "./PhotoImage.tsx";
import { type Pen, regionAt, tool } from "./pen.ts";
import { RegionLayer } from "./RegionLayer.tsx";

interface Props {
  view: View;
  editor: Editor;
  pen: Pen;
  camera: Camera;
  preview: Blob | undefined;
  lit: number[];
}

/** The photo with its regions, to zoom, pan and draw on. */
export function Stage({ view, editor, pen, camera, preview, lit }: Props) {
  const surface = useRef<HTMLDivElement>(null);
  const raster = useRef<Raster>(undefined);
  raster.current = useMemo(() => new Raster(view.mask), [view.mask.runs.join()]);

  useLayoutEffect(() => {
    const element = surface.current as HTMLElement;
    const measure = () => {
      camera.stage.value = { width: element.clientWidth, height: element.clientHeight };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [camera]);

  useSignalEffect(() => {
    const at = tool.value === "select" && pen.at.value;
    editor.hovered.value = at && raster.current && at.every((share) => share % 1) ? regionAt(raster.current, at) : 0;
  });

  const handlers = useMemo(
    () =>
      gestures(camera, pen, (at, event) => {
        if (tool.value === "polygon") pen.press(onPhoto(at));
        else if (!raster.current || String(at) !== String(onPhoto(at))) editor.deselect();
        else editor.choose(regionAt(raster.current, at), event.shiftKey || event.ctrlKey || event.metaKey);
      }),
    [camera, pen],
  );

  function onKeyDown(event: KeyboardEvent) {
    if (tool.value === "select" || event.altKey || event.metaKey || !steer(event, camera, pen)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div class="stage">
      <div
        ref={surface}
        class={`surface with-${tool.value}`}
        role="application"
        aria-label="The photo. With a drawing tool, arrow keys move the pen and Space puts it down."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is drawn on by keyboard.
        tabIndex={0}
        onKeyDown={onKeyDown}
        {...handlers}
      >
        <div class="picture" style={inPixels(camera.frame)}>
          <PhotoImage view={view} preview={preview} />
          <RegionLayer view={view} raster={raster.current} editor={editor} lit={lit} camera={camera} />
          <Drawings pen={pen} camera={camera} />
        </div>
      </div>
      <div class="zoom">
        <button type="button" aria-label="Zoom out" title="Zoom out (−)" onClick={() => camera.zoomBy(1 / 1.5)}>
          <Icon name="minus" />
        </button>
        <button type="button" title="Fit the photo (0)" onClick={() => camera.fit()}>
          {percent(camera.zoom.value)}
        </button>
        <button type="button" aria-label="Zoom in" title="Zoom in (+)" onClick={() => camera.zoomBy(1.5)}>
          <Icon name="plus" />
        </button>
      </div>
    </div>
  );
}

const inPixels = (sides: Record<string, number>) =>
  Object.fromEntries(Object.entries(sides).map(([side, length]) => [side, `${length}px`]));
