import { useRef, useState } from "preact/hooks";
import { directionOf, onPhoto } from "../editor/gestures.ts";
import { tintOf } from "../editor/hue.ts";
import type { Point } from "../editor/protocol.ts";
import { WordField } from "../editor/WordField.tsx";
import type { Area } from "../engine/protocol.ts";
import { go, route } from "../route.ts";
import { useAnswer } from "../views/hooks.ts";
import { Icon } from "../views/Icon.tsx";
import { useWorkspace } from "../workspace.ts";
import "./sketch.css";

type Box = Area["box"];

const smallest = 0.05;
const rounded = (box: Box) => box.map((side) => Math.round(side * 100) / 100) as Box;
const within = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

function moved([left, top, right, bottom]: Box, [x, y]: Point): Box {
  const [dx, dy] = [within(x, -left, 1 - right), within(y, -top, 1 - bottom)];
  return [left + dx, top + dy, right + dx, bottom + dy];
}

function resized([left, top, right, bottom]: Box, [x, y]: Point): Box {
  return [left, top, within(right + x, left + smallest, 1), within(bottom + y, top + smallest, 1)];
}

/** Boxes that say what should be where. Each change searches anew. */
export function SketchPad() {
  const { library } = useWorkspace();
  const saved = route.value.sketch.filter((area) => typeof area.concept === "string" && Array.isArray(area.box));
  const [dragged, setDragged] = useState<Area[]>();
  const [picked, setPicked] = useState<string>();
  const pad = useRef<HTMLDivElement>(null);
  const drag = useRef<(to: Point) => Area[]>(undefined);
  const common = useAnswer(() => library.ask("taxonomy", {}), []).value ?? [];
  const offered = common
    .filter(({ photos, kind, general }) => photos > 0 && (kind === "thing" || kind === "stuff") && !general)
    .slice(0, 10);
  const words = [...new Set([...offered.map(({ name }) => name), ...saved.map(({ concept }) => concept)])];
  const word = picked ?? words[0] ?? "sky";

  function save(areas: Area[]) {
    const drawn = areas.filter(({ box: [left, top, right, bottom] }) => Math.min(right - left, bottom - top) > 0.02);
    go({ sketch: drawn.map((area) => ({ ...area, box: rounded(area.box) })) });
  }

  function placeOf(event: PointerEvent): Point {
    const { left, top, width, height } = (pad.current as HTMLElement).getBoundingClientRect();
    return onPhoto([(event.clientX - left) / width, (event.clientY - top) / height]);
  }

  function begin(event: PointerEvent, change: (from: Point, to: Point) => Area[]) {
    const from = placeOf(event);
    event.stopPropagation();
    pad.current?.setPointerCapture(event.pointerId);
    drag.current = (to) => change(from, to);
  }

  const draw = ([x1, y1]: Point, [x2, y2]: Point): Area[] => [
    ...saved,
    { concept: word, box: [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)] },
  ];
  const changed = (i: number, how: typeof moved, by: Point) =>
    saved.map((area, j) => (i === j ? { ...area, box: how(area.box, by) } : area));
  const grab = (i: number, how: typeof moved) => (event: PointerEvent) =>
    begin(event, (from, to) => changed(i, how, [to[0] - from[0], to[1] - from[1]]));

  function nudge(i: number, event: KeyboardEvent) {
    const direction = directionOf(event);
    if (direction)
      save(changed(i, event.shiftKey ? resized : moved, [direction[0] * smallest, direction[1] * smallest]));
    else if (event.key === "Delete" || event.key === "Backspace") save(saved.toSpliced(i, 1));
    else return;
    event.preventDefault();
  }

  function finish(areas: Area[] | undefined) {
    if (areas) save(areas);
    drag.current = undefined;
    setDragged(undefined);
  }

  async function place(concept: string) {
    setPicked(concept);
    save([...saved, { concept, box: [0.3, 0.3, 0.7, 0.7] }]);
    return true;
  }

  return (
    <section class="finder sketch" aria-label="Sketch">
      <div
        ref={pad}
        class="pad"
        onPointerDown={(event) => begin(event, draw)}
        onPointerMove={(event) => drag.current && setDragged(drag.current(placeOf(event)))}
        onPointerUp={(event) => finish(drag.current?.(placeOf(event)))}
        onPointerCancel={() => finish(undefined)}
      >
        {(dragged ?? saved).length === 0 && <p class="soft">Drag where the {word} should be</p>}
        {(dragged ?? saved).map(({ concept, box: [left, top, right, bottom] }, i) => (
          <div
            key={i}
            class="area"
            style={{
              inset: [top, 1 - right, 1 - bottom, left].map((side) => `${side * 100}%`).join(" "),
              "--tint": tintOf(concept.replaceAll(" ", "_")),
            }}
          >
            <span class="area-name" onPointerDown={(event) => event.stopPropagation()}>
              <button
                type="button"
                title="Drag or use the arrows to move it. Shift and the arrows resize it."
                onPointerDown={grab(i, moved)}
                onKeyDown={(event) => nudge(i, event)}
              >
                {concept}
              </button>
              <button type="button" aria-label={`Remove ${concept}`} onClick={() => save(saved.toSpliced(i, 1))}>
                <Icon name="cross" />
              </button>
            </span>
            <span class="grip" onPointerDown={grab(i, resized)} />
          </div>
        ))}
      </div>
      <div class="palette">
        <p class="soft">Pick a label, and drag a box for it. Move a box by its name, and resize it by its corner.</p>
        <div class="row">
          {words.map((name) => (
            <button
              key={name}
              type="button"
              class="chip toggle"
              aria-pressed={name === word}
              onClick={() => setPicked(name)}
            >
              {name}
            </button>
          ))}
        </div>
        <WordField label="Other words" action="Place" onWord={place}>
          {saved.length > 0 && (
            <button type="button" class="button" onClick={() => save([])}>
              Clear
            </button>
          )}
        </WordField>
      </div>
    </section>
  );
}
