import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Clause, View } from "../engine/protocol.ts";
import { Alert } from "../views/Alert.tsx";
import { useAnswer } from "../views/hooks.ts";
import { conceptName, percent, sentence } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { layOut } from "./layout.ts";
import type { Diagram, Variable } from "./protocol.ts";
import "./network.css";

/** The scene that was asked about. It stays from one photo to the next, so that they can be compared. */
const asked = signal("");

function ask(concept: string) {
  asked.value = concept;
}

/** Each scene's Bayesian network, with one photo's evidence on it. */
export function Scenes({ view, onLight }: { view: View; onLight: (clause: Clause) => void }) {
  const { library } = useWorkspace();
  const { value, error } = useAnswer(async () => {
    const scores = await library.ask("scenes", { id: view.id });
    const { concept = "" } = scores.find((scene) => scene.concept === asked.value) ?? scores[0] ?? {};
    return { scores, diagram: await library.ask("scene", { id: view.id, concept }) };
  }, [view, asked.value]);
  const diagram = value?.diagram;

  return (
    <section class="scenes">
      <Alert cause={error} />
      {diagram && (
        <>
          <select
            class="field"
            aria-label="Scene"
            value={diagram.concept}
            onChange={(event) => ask(event.currentTarget.value)}
          >
            {value.scores.map(({ concept, score }) => (
              <option key={concept} value={concept}>
                {sentence(conceptName(concept))}: {percent(score)}
              </option>
            ))}
          </select>
          <Network key={diagram.concept} diagram={diagram} onLight={onLight} />
          <p class="soft">
            Each bar is the chance that the thing is there, given this photo; its notch is the chance before looking.
            Choose a box to light its regions, or to open its own network (›).
          </p>
          {diagram.opposites.length > 0 && (
            <p class="soft">
              The score of {percent(diagram.score)} allows for its opposites:{" "}
              {diagram.opposites.map(({ concept, score }) => `${conceptName(concept)} ${percent(score)}`).join(", ")}.
            </p>
          )}
        </>
      )}
    </section>
  );
}

// In pixels. The first column is the narrowest, so that two fit on a phone.
const [firstWidth, boxWidth, gap, boxHeight, rowPitch] = [116, 172, 26, 54, 61];

function Network({ diagram, onLight }: { diagram: Diagram; onLight: (clause: Clause) => void }) {
  const [chosen, setChosen] = useState<string>();
  const cells = layOut(diagram.nodes);
  function boxOf(name: string) {
    const { column = 0, row = 0 } = cells.get(name) ?? {};
    const right = firstWidth + column * (gap + boxWidth);
    return { left: column > 0 ? right - boxWidth : 0, right, top: row * rowPitch };
  }
  const boxes = diagram.nodes.map(({ name }) => boxOf(name));
  const width = Math.max(...boxes.map(({ right }) => right)) + gap;
  const height = Math.max(...boxes.map(({ top }) => top)) + boxHeight;

  /** An arrow to the next column is an elbow. Any other swings round on the right. */
  function arrow(from: string, to: string): string {
    const [a, b] = [boxOf(from), boxOf(to)];
    const [y1, y2] = [a.top + boxHeight / 2, b.top + boxHeight / 2];
    if (a.right < b.left) return `M${a.right},${y1}h${gap / 3}V${y2}H${b.left - 1}m-5,-4l5,4l-5,4`;
    const swing = Math.max(a.right, b.right) + Math.min(gap / 2 + Math.abs(y2 - y1) / 12, gap * 1.2);
    const [start, end] = [y1 + 8, y2 - 8];
    return `M${a.right},${start}C${swing},${start} ${swing},${end} ${b.right + 6},${end}h-5m5,-4l-5,4l5,4`;
  }

  function choose({ name, network, posterior, regions }: Variable) {
    if (network) return ask(network);
    setChosen(name);
    onLight({ text: name, score: posterior, regions });
  }

  return (
    <div class="network">
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          {diagram.nodes.flatMap(({ name, parents }) =>
            parents.map((parent) => <path key={`${parent} ${name}`} d={arrow(parent, name)} />),
          )}
        </svg>
        {diagram.nodes.map((variable) => {
          const { name, parents, prior, posterior, network } = variable;
          const { left, right, top } = boxOf(name);
          return (
            <button
              key={name}
              type="button"
              class={name === diagram.concept ? "variable sought" : "variable"}
              aria-pressed={name === chosen}
              title={`${conceptName(name)}: ${percent(prior)} before looking${parents.length > 0 ? `; depends on ${parents.map(conceptName).join(", ")}` : ""}`}
              style={{
                translate: `${left}px ${top}px`,
                width: `${right - left}px`,
                height: `${boxHeight}px`,
                "--prior": percent(prior),
                "--posterior": percent(posterior),
              }}
              onClick={() => choose(variable)}
            >
              <strong>{conceptName(name)}</strong>
              <span class="belief" />
              <span class="posterior">{percent(posterior)}</span>
              <span class="evidence">
                {evidenceOf(variable)}
                {network && " ›"}
              </span>
            </button>
          );
        })}
      </div>
    </div>
  );
}

function evidenceOf({ evidence, settled, source, network, necessary }: Variable): string {
  if (evidence === undefined) return source ? "cannot be seen" : "inferred";
  if (settled) return evidence > 0 ? "you confirmed it" : "you rejected it";
  return `${network ? "its network" : (source ?? "photo")}: ${percent(evidence)}${necessary ? ", needed" : ""}`;
}
