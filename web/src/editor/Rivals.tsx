import type { Label, Region } from "../engine/protocol.ts";
import { conceptName, percent } from "../views/text.ts";

/** The likeliest other names of a region. The keys 1 to 3 choose them. */
export const rivalsOf = (region: Region, named = region.labels[0]?.concept): Label[] =>
  [...region.labels, ...(region.guesses ?? [])]
    .filter(({ concept, score }) => concept !== named && score >= 0.03)
    .slice(0, 3);

export function Rivals({ rivals, onChoose }: { rivals: Label[]; onChoose: (concept: string) => void }) {
  if (rivals.length === 0) return null;
  return (
    <div class="row">
      <span class="soft">Perhaps</span>
      {rivals.map(({ concept, score }, i) => (
        <button key={concept} type="button" class="chip" title={`Relabel (${i + 1})`} onClick={() => onChoose(concept)}>
          {conceptName(concept)} <span class="score">{percent(score)}</span>
        </button>
      ))}
    </div>
  );
}
