import { signal } from "@preact/signals";
import { Raster } from "../mask/outline.ts";
import type { Editor } from "./editor.ts";
import type { Drawing, Point, Reshaping } from "./protocol.ts";

export const tools = {
  select: { title: "Select", key: "v" },
  brush: { title: "Brush", key: "b" },
  eraser: { title: "Eraser", key: "e" },
  polygon: { title: "Polygon", key: "p" },
  box: { title: "Box", key: "r" },
  knife: { title: "Split", key: "s" },
};

export type Tool = keyof typeof tools;

// These stay as they are from one photo to the next.
export const tool = signal<Tool>("select");
/** A fraction of the photo's longer side. */
export const brushRadius = signal(0.02);
export const brushRange = { min: 0.003, max: 0.1 };

export function scaleBrush(by: number) {
  brushRadius.value = Math.min(Math.max(brushRadius.value * by, brushRange.min), brushRange.max);
}

/** Turns presses and moves, whether of a pointer or of keys, into drawings for the engine. */
export class Pen {
  readonly at = signal<Point | undefined>(undefined);
  /** What is being drawn while the pen is down. */
  readonly live = signal<Drawing | undefined>(undefined);
  /** What was drawn, and waits for a name or a use. */
  readonly draft = signal<Drawing[]>([]);
  /** Strokes that are shown until the library has them. */
  readonly saving = signal<Drawing[]>([]);

  constructor(private readonly editor: Editor) {}

  /** The points of a polygon or box, which can still be moved. */
  get corners(): Point[] {
    const [shape] = this.draft.value;
    return shape && shape.tool !== "brush" ? shape.points : [];
  }

  get ready(): boolean {
    return this.draft.value.some((shape) => shape.tool !== "polygon" || shape.points.length >= 3);
  }

  take(next: Tool) {
    this.discard();
    this.editor.error.value = "";
    tool.value = next;
  }

  discard() {
    this.live.value = undefined;
    this.draft.value = [];
  }

  /** Takes back the last point or stroke of the draft. */
  retract() {
    const { corners } = this;
    const shorter = tool.value === "polygon" && corners.length > 1;
    this.draft.value = shorter ? [{ tool: "polygon", points: corners.slice(0, -1) }] : this.draft.value.slice(0, -1);
  }

  press(at: Point) {
    const held = tool.value;
    this.editor.error.value = "";
    if (held === "polygon") this.draft.value = [{ tool: held, points: [...this.corners, at] }];
    else if (held === "box" || held === "knife") this.live.value = { tool: held, points: [at, at] };
    else if (held !== "select") this.live.value = { tool: "brush", points: [at], radius: brushRadius.value };
  }

  move(to: Point) {
    const shape = this.live.value;
    this.at.value = to;
    if (shape) this.live.value = { ...shape, points: [...shape.points.slice(0, shape.radius ? undefined : 1), to] };
  }

  moveCorner(corner: number, to: Point) {
    this.draft.value = this.draft.value.map((shape) => ({ ...shape, points: shape.points.with(corner, to) }));
  }

  lift() {
    const shape = this.live.value;
    this.live.value = undefined;
    if (!shape) return;
    const [[x1, y1] = [0, 0], [x2, y2] = [x1, y1]] = shape.points;
    if (shape.tool === "box") this.draft.value = x1 !== x2 && y1 !== y2 ? [shape] : [];
    else if (shape.tool === "knife") void this.apply("split", shape, [(x1 + x2) / 2, (y1 + y2) / 2]);
    else if (tool.value === "eraser") void this.apply("trim", shape, [x1, y1]);
    else if (this.editor.region && this.draft.value.length === 0) void this.apply("grow", shape, [x1, y1]);
    else this.draft.value = [...this.draft.value, shape];
  }

  async use(reshaping: Reshaping): Promise<boolean> {
    const drawings = this.draft.value;
    const saved = await this.editor.reshape({ ...reshaping, drawings });
    if (saved && this.draft.value === drawings) this.draft.value = [];
    return saved;
  }

  /** With no one region chosen, it changes the region at a point. */
  private async apply(action: Reshaping["action"], shape: Drawing, otherwise: Point) {
    const { editor } = this;
    const mask = editor.view.value?.mask;
    if (mask && !editor.region) editor.selected.value = [regionAt(new Raster(mask), otherwise)];
    this.saving.value = [...this.saving.value, shape];
    await editor.reshape({ action, drawings: [shape] });
    this.saving.value = this.saving.value.filter((other) => other !== shape);
  }
}

export function regionAt(raster: Raster, [x, y]: Point): number {
  const pixel = (share: number, side: number) => Math.min(Math.max(Math.floor(share * side), 0), side - 1);
  return raster.at(pixel(x, raster.width), pixel(y, raster.height));
}
