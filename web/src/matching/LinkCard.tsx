import { Thumbnail } from "../grid/Thumbnail.tsx";
import { Icon } from "../views/Icon.tsx";
import { conceptName, counted } from "../views/text.ts";
import type { Link, Term, Vocabulary } from "./protocol.ts";

const actions = [
  { verdict: "accepted", title: "Accept", icon: "tick" },
  { verdict: "rejected", title: "Reject", icon: "cross" },
] as const;

interface Props {
  link: Link;
  vocabularies: Vocabulary[];
  onDecide(link: Link): void;
}

/** A link with each side's most typical photos. Pressing its verdict again takes that back. */
export function LinkCard({ link, vocabularies, onDecide }: Props) {
  return (
    <li class={`card ${link.verdict ?? ""}`} aria-label={`${link.from.name} ${link.relation} ${link.to.name}`}>
      <Side term={link.from} vocabularies={vocabularies} />
      <div class="verdicts">
        <span class="soft">
          {link.relation} {link.confidence.toFixed(2)}
        </span>
        <div class="row">
          {actions.map(({ verdict, title, icon }) => (
            <button
              key={verdict}
              type="button"
              class="button toggle"
              aria-pressed={link.verdict === verdict}
              onClick={() => onDecide({ ...link, verdict: link.verdict === verdict ? undefined : verdict })}
            >
              <Icon name={icon} />
              {title}
            </button>
          ))}
        </div>
      </div>
      <Side term={link.to} vocabularies={vocabularies} />
    </li>
  );
}

function Side({ term, vocabularies }: { term: Term; vocabularies: Vocabulary[] }) {
  const concepts = vocabularies.find(({ name }) => name === term.source)?.concepts;
  const concept = concepts?.find(({ name }) => name === term.name);
  return (
    <div class="term">
      <p class="clipped" title={concept && `Known by ${concept.signs.map(conceptName).join(", ")}`}>
        <strong>{conceptName(term.name)}</strong>{" "}
        <span class="soft">
          {term.source}
          {concept && `, ${counted(concept.photos, "photo")}`}
        </span>
      </p>
      {concept && (
        <div class="typical">
          {concept.examples.map((id) => (
            <span key={id} class="frame">
              <Thumbnail id={id} alt={`An example of ${conceptName(term.name)}`} />
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
