import { Overlay } from "../views/Overlay.tsx";
import type { Camera } from "./camera.ts";
import { brushRadius, type Pen, tool } from "./pen.ts";
import type { Drawing, Point } from "./protocol.ts";

/** What the pen has drawn and the engine has not yet made a region of. */
export function Drawings({ pen, camera }: { pen: Pen; camera: Camera }) {
  const held = tool.value;
  if (held === "select") return null;
  const { width, height } = camera.frame;
  const side = Math.max(width, height);
  const scaled = ([x, y]: Point): Point => [x * width, y * height];
  const shapes = [...pen.saving.value, ...pen.draft.value, ...(pen.live.value ? [pen.live.value] : [])];
  const at = pen.at.value && scaled(pen.at.value);
  const last = held === "polygon" && pen.corners.at(-1);

  function pathOf(shape: Drawing): string {
    const points = shape.points.map(scaled);
    const [[x1, y1] = [0, 0], [x2, y2] = [x1, y1]] = points;
    if (shape.tool === "box") return `M${x1},${y1}H${x2}V${y2}H${x1}Z`;
    if (shape.tool !== "knife") return `M${x1},${y1}L${points.join(" ")}${shape.tool === "polygon" ? "Z" : ""}`;
    const reach = (2 * side) / Math.max(Math.hypot(x2 - x1, y2 - y1), 1);
    const [dx, dy] = [(x2 - x1) * reach, (y2 - y1) * reach];
    return `M${x1 - dx},${y1 - dy}L${x1 + dx},${y1 + dy}`;
  }

  return (
    <Overlay size={{ width, height }}>
      {shapes.map((shape, i) => (
        <path
          key={i}
          class={`drawn-${shape.tool}`}
          d={pathOf(shape)}
          style={{ strokeWidth: shape.radius && `${2 * shape.radius * side}px` }}
        />
      ))}
      {at && last && <path class="drawn-knife" d={`M${scaled(last)}L${at}`} />}
      {pen.corners.map(scaled).map(([x, y], i) => (
        <circle key={i} class="corner" cx={x} cy={y} r={6} />
      ))}
      {at &&
        (held === "brush" || held === "eraser" ? (
          <circle class="nib" cx={at[0]} cy={at[1]} r={brushRadius.value * side} />
        ) : (
          <path class="sights" d={`M0,${at[1]}H${width}M${at[0]},0V${height}`} />
        ))}
    </Overlay>
  );
}
