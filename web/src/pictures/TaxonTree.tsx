import { percent } from "../views/text.ts";
import type { Taxon } from "./protocol.ts";

interface Props {
  /** The concepts at this level, and all that may be drawn under them. */
  taxa: Taxon[];
  shown: Taxon[];
  /** The count that fills a concept's bar. */
  most: number;
  chosen: string;
  onChoose: (concept: string) => void;
}

export const kindsOf = (taxon: Taxon, among: Taxon[]) => among.filter(({ parents }) => parents.includes(taxon.concept));

/** Concepts with their kinds to their right. Those that have none flow together, which keeps the picture short. */
export function TaxonTree({ taxa, ...rest }: Props) {
  const { shown, most, chosen, onChoose } = rest;
  const forks = taxa.filter((taxon) => kindsOf(taxon, shown).length > 0);
  const leaves = taxa.filter((taxon) => !forks.includes(taxon));
  const pill = ({ concept, name, photos, mergedInto, definition }: Taxon) => (
    <button
      key={concept}
      type="button"
      class={photos > 0 ? "taxon" : "taxon soft"}
      style={{ "--share": percent(photos / most) }}
      aria-pressed={concept === chosen}
      onClick={() => onChoose(concept)}
    >
      {mergedInto ? <s>{name}</s> : name}{" "}
      <span class="score">{definition ? "query" : photos.toLocaleString("en-GB")}</span>
    </button>
  );
  return (
    <ul class="taxa">
      {forks.map((taxon) => (
        <li key={taxon.concept}>
          {pill(taxon)}
          <TaxonTree taxa={kindsOf(taxon, shown)} {...rest} />
        </li>
      ))}
      {leaves.length > 0 && <li class="leaves">{leaves.map(pill)}</li>}
    </ul>
  );
}
