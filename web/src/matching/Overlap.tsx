import { percent } from "../views/text.ts";
import type { Report } from "./protocol.ts";

const [width, height, ring] = [320, 230, 78];

/** The weighted intersection graph. A node's size is its importance, and its colour its module. */
export function Overlap({ report: { graph, vocabularies } }: { report: Report }) {
  const at = (node: number) => {
    const angle = Math.PI * (1 + (2 * node) / graph.nodes.length);
    return { x: width / 2 + 1.3 * ring * Math.cos(angle), y: height / 2 - 10 + ring * Math.sin(angle) };
  };
  const name = (node: number) => vocabularies[node]?.name;
  const inWords = graph.edges.map(({ from, to, weight }) => `${name(from)} and ${name(to)}: ${percent(weight)}`);
  return (
    <figure class="overlap">
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label={`Shared photos. ${inWords.join("; ") || "None"}`}>
        {graph.edges.map(({ from, to, weight }) => {
          const [a, b] = [at(from), at(to)];
          return (
            <g key={`${from} ${to}`}>
              <line x1={a.x} y1={a.y} x2={b.x} y2={b.y} stroke-width={1 + 9 * weight} />
              <text x={0.58 * a.x + 0.42 * b.x} y={0.58 * a.y + 0.42 * b.y - 8}>
                {percent(weight)}
              </text>
            </g>
          );
        })}
        {graph.nodes.map(({ importance }, node) => {
          const [{ x, y }, radius] = [at(node), 7 + 13 * importance];
          const hue = 235 + 137 * graph.modules.findIndex((members) => members.includes(node));
          return (
            <g key={name(node)}>
              <circle cx={x} cy={y} r={radius} fill={`oklch(0.62 0.12 ${hue})`} />
              <text x={x} y={y + radius + 14}>
                {name(node)}
              </text>
            </g>
          );
        })}
      </svg>
      <figcaption class="soft">
        The share of photos that are like one of the other vocabulary's. Those of one colour overlap most.
      </figcaption>
    </figure>
  );
}
