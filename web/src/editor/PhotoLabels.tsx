import type { View } from "../engine/protocol.ts";
import { Icon } from "../views/Icon.tsx";
import { conceptName, percent } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import type { Editor } from "./editor.ts";
import { WordField } from "./WordField.tsx";

/** The labels that belong to no one region. */
export function PhotoLabels({ view, editor }: { view: View; editor: Editor }) {
  const { readOnly } = useWorkspace().library;
  const named = new Set(view.regions.map((region) => region.labels[0]?.concept));
  const labels = view.concepts.filter(({ concept, score }) => (score >= 0.5 || score === 0) && !named.has(concept));
  if (readOnly && labels.length === 0) return null;
  return (
    <section>
      <h3>Whole photo</h3>
      <ul class="row photo-labels">
        {labels.map(({ concept, score }) => (
          <li key={concept}>
            {score === 0 ? <s>{conceptName(concept)}</s> : conceptName(concept)}
            {score > 0 && <span class="score">{score === 1 ? "✓" : percent(score)}</span>}
            {!readOnly && (
              <button
                type="button"
                aria-label={`The photo ${score === 0 ? "does" : "does not"} show ${conceptName(concept)}`}
                onClick={() => editor.labelPhoto(score === 0 ? "confirm" : "reject", concept)}
              >
                <Icon name={score === 0 ? "undo" : "cross"} />
              </button>
            )}
          </li>
        ))}
      </ul>
      {!readOnly && (
        <WordField label="A label for the photo" action="Add" onWord={(word) => editor.labelPhoto("confirm", word)} />
      )}
    </section>
  );
}
