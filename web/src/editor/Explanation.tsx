import type { Clause } from "../engine/protocol.ts";
import { Score } from "./Score.tsx";

interface Props {
  clauses: Clause[];
  chosen: Clause | undefined;
  onChoose: (clause: Clause) => void;
}

/** Each answer brings new objects, so clauses are compared by what they say. */
const same = (a: Clause, b: Clause | undefined) => a.text === b?.text && String(a.regions) === String(b.regions);

/** Each clause of the query with its degree. Choosing one lights its regions. */
export function Explanation({ clauses, chosen, onChoose }: Props) {
  return (
    <ul class="clauses">
      {clauses.map((clause, i) => (
        <li key={i}>
          <button type="button" class="scored" aria-pressed={same(clause, chosen)} onClick={() => onChoose(clause)}>
            <span class="name">{clause.text}</span>
            <Score value={clause.score} />
          </button>
          {clause.clauses && <Explanation clauses={clause.clauses} chosen={chosen} onChoose={onChoose} />}
        </li>
      ))}
    </ul>
  );
}
