import type { Camera } from "./camera.ts";
import { type Pen, tool } from "./pen.ts";
import type { Point } from "./protocol.ts";

/** A press that moves less than this many pixels is a tap. */
const slack = 5;
const cornerReach = { fine: 10, touch: 22 };

const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const between = (a: Point, b: Point): Point => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
export const onPhoto = ([x, y]: Point): Point => [Math.min(Math.max(x, 0), 1), Math.min(Math.max(y, 0), 1)];

function placeOf(event: MouseEvent): Point {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** The handlers of a stage. One pointer draws, pans or moves a corner; two always pan and zoom. */
export function gestures(camera: Camera, pen: Pen, onTap: (at: Point, event: PointerEvent) => void) {
  const pointers = new Map<number, Point>();
  let doing: "drawing" | "tapping" | "panning" | { corner: number } = "panning";
  let start: Point = [0, 0];

  function pinch(from: Point, to: Point, other: Point) {
    camera.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
    camera.zoomBy(distance(to, other) / Math.max(distance(from, other), 1), between(to, other));
  }

  return {
    onPointerDown(event: PointerEvent) {
      if (event.button > 1) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      start = placeOf(event);
      pointers.set(event.pointerId, start);
      const reach = event.pointerType === "touch" ? cornerReach.touch : cornerReach.fine;
      const corner = pen.corners.findIndex((point) => distance(camera.toStage(point), start) < reach);
      pen.live.value = undefined;
      if (pointers.size > 1 || event.button === 1 || event.altKey) doing = "panning";
      else if (corner >= 0) doing = { corner };
      else if (tool.value === "select" || tool.value === "polygon") doing = "tapping";
      else {
        doing = "drawing";
        pen.press(onPhoto(camera.toPhoto(start)));
      }
    },

    onPointerMove(event: PointerEvent) {
      const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
      const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
      const at = onPhoto(camera.toPhoto(to));
      pen.move(at);
      if (!from) return;
      pointers.set(event.pointerId, to);
      if (doing === "tapping" && distance(start, to) > slack) doing = "panning";
      if (other) pinch(from, to, other);
      else if (doing === "panning") camera.pan(to[0] - from[0], to[1] - from[1]);
      else if (typeof doing === "object") pen.moveCorner(doing.corner, at);
    },

    onPointerUp(event: PointerEvent) {
      if (!pointers.delete(event.pointerId)) return;
      if (doing === "drawing") pen.lift();
      else if (doing === "tapping") onTap(camera.toPhoto(start), event);
    },

    onPointerCancel(event: PointerEvent) {
      pointers.delete(event.pointerId);
      pen.live.value = undefined;
    },

    onPointerLeave() {
      pen.at.value = undefined;
    },

    onWheel(event: WheelEvent) {
      event.preventDefault();
      // A pinch on a trackpad comes as small steps with Ctrl, and some mice count in lines.
      const pace = event.deltaMode > 0 ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
      camera.zoomBy(Math.exp(-event.deltaY * pace), placeOf(event));
    },
  };
}

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const directionOf = (event: KeyboardEvent): Point | undefined => arrows[event.key];

/** Draws by keyboard: arrows move the pen, and Space puts it down or lifts it. It says whether it took the key. */
export function steer(event: KeyboardEvent, camera: Camera, pen: Pen): boolean {
  const [x, y] = pen.at.value ?? camera.toPhoto(camera.middle);
  const direction = directionOf(event);
  const stride = (event.shiftKey ? 0.005 : 0.025) / camera.zoom.value;
  if (direction) pen.move(onPhoto([x + direction[0] * stride, y + direction[1] * stride]));
  else if (event.key !== " ") return false;
  else if (pen.live.value) pen.lift();
  else pen.press([x, y]);
  return true;
}
