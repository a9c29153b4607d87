import { conceptName } from "../views/text.ts";
import type { Concept } from "./protocol.ts";

interface Props {
  concepts: Concept[];
  parent?: string;
  chosen: string;
  onChoose(id: string): void;
}

/** The kinds of one concept: its leaves as a row of chips, and then its groups. */
export function Hierarchy({ parent, ...shared }: Props) {
  const { concepts, chosen, onChoose } = shared;
  const kinds = concepts.filter((concept) => concept.parent === parent);
  return (
    <>
      <div class="row">
        {kinds
          .filter(({ photos }) => photos)
          .map(({ id }) => (
            <button
              key={id}
              type="button"
              class="chip toggle"
              aria-pressed={id === chosen}
              onClick={() => onChoose(id)}
            >
              {conceptName(id)}
            </button>
          ))}
      </div>
      {kinds
        .filter(({ photos }) => !photos)
        .map(({ id }) => (
          <details key={id} open>
            <summary>{conceptName(id)}</summary>
            <div class="kinds">
              <Hierarchy parent={id} {...shared} />
            </div>
          </details>
        ))}
    </>
  );
}
