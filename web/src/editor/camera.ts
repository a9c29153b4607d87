import { signal } from "@preact/signals";
import type { Point } from "./protocol.ts";

const maxZoom = 12;

/** Which part of a photo fills the stage. Points on the stage are in pixels from its top left corner. */
export class Camera {
  readonly stage = signal({ width: 1, height: 1 });
  readonly zoom = signal(1);
  /** The point of the photo that lies in the middle of the stage. */
  private readonly centre = signal<Point>([0.5, 0.5]);

  constructor(private readonly aspect: number) {}

  /** Where the photo lies on the stage. It cannot be pushed out of sight. */
  get frame() {
    const stage = this.stage.value;
    const margin = stage.width > 700 ? 20 : 0;
    const width = Math.min(stage.width - 2 * margin, (stage.height - 2 * margin) * this.aspect) * this.zoom.value;
    const height = width / this.aspect;
    const start = (room: number, side: number, centre: number) =>
      side <= room - 2 * margin
        ? (room - side) / 2
        : Math.min(Math.max(room / 2 - centre * side, room - margin - side), margin);
    const [x, y] = this.centre.value;
    return { left: start(stage.width, width, x), top: start(stage.height, height, y), width, height };
  }

  toPhoto([x, y]: Point): Point {
    const { left, top, width, height } = this.frame;
    return [(x - left) / width, (y - top) / height];
  }

  toStage([x, y]: Point): Point {
    const { left, top, width, height } = this.frame;
    return [left + x * width, top + y * height];
  }

  get middle(): Point {
    return [this.stage.value.width / 2, this.stage.value.height / 2];
  }

  pan(right: number, down: number) {
    const [x, y] = this.middle;
    this.centre.value = this.toPhoto([x - right, y - down]);
  }

  /** What lies under the anchor stays there. */
  zoomBy(factor: number, anchor = this.middle) {
    const held = this.toPhoto(anchor);
    this.zoom.value = Math.min(Math.max(this.zoom.value * factor, 1), maxZoom);
    const [x, y] = this.toStage(held);
    this.pan(anchor[0] - x, anchor[1] - y);
  }

  fit() {
    this.zoomBy(0);
  }
}
