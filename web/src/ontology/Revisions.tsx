import { conceptName, percent } from "../views/text.ts";
import type { Revision } from "./protocol.ts";
import "./revisions.css";

/** Why the ontology changed a region's name, or the photo's scores. */
export function Revisions({ revisions = [], open }: { revisions: Revision[] | undefined; open?: boolean }) {
  if (revisions.length === 0) return null;
  return (
    <details class="revisions" open={open}>
      <summary>What the ontology changed</summary>
      <ul>
        {revisions.map(({ stage, concept, before, after, because }) => (
          <li key={`${stage} ${concept}`}>
            <b>{conceptName(concept)}</b> {after > before ? "rose" : "fell"} from {percent(before)} to {percent(after)}:{" "}
            <span class="soft">{because}.</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
