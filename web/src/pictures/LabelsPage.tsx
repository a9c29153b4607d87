import { useState } from "preact/hooks";
import { type Done, Receipt } from "../editor/Receipt.tsx";
import { Alert } from "../views/Alert.tsx";
import { useAnswer } from "../views/hooks.ts";
import { useWorkspace } from "../workspace.ts";
import type { Taxon } from "./protocol.ts";
import { TaxonPanel } from "./TaxonPanel.tsx";
import { TaxonTree } from "./TaxonTree.tsx";
import "./labels.css";

/** Some concepts, and all that they are kinds of. */
function withAncestors(taxa: Taxon[], wanted: (taxon: Taxon) => unknown): Taxon[] {
  const kept = new Set(taxa.filter(wanted));
  for (const { parents } of kept) for (const taxon of taxa) if (parents.includes(taxon.concept)) kept.add(taxon);
  return taxa.filter((taxon) => kept.has(taxon));
}

const groupOf = ({ own, kind }: Taxon) =>
  own ? "Your words" : kind === "scene" ? "Scenes and places" : "Things and stuff";
const groups = ["Your words", "Things and stuff", "Scenes and places"];

/** A picture of the ontology, with the number of photos that show each concept. */
export function LabelsPage() {
  const { library } = useWorkspace();
  const { value: taxa = [], error } = useAnswer(() => library.ask("taxonomy", {}), [library.revision.value]);
  const [chosen, setChosen] = useState("");
  const [sought, setSought] = useState("");
  const [everything, setEverything] = useState(false);
  const [done, setDone] = useState<Done>();

  const shown = withAncestors(taxa, ({ name, words = [], photos, own, mergedInto }) =>
    sought ? [name, ...words].some((word) => word.includes(sought)) : everything || photos > 0 || own || mergedInto,
  );
  const taxon = taxa.find(({ concept }) => concept === chosen);
  const most = Math.max(taxa[0]?.photos ?? 0, 1);

  return (
    <div class="labels">
      <div class="row labels-heading">
        <h2>Labels</h2>
        <p class="soft">Which is a kind of which, and how many photos show each.</p>
        <input
          class="field"
          type="search"
          aria-label="Find a label"
          placeholder="Find a label"
          onInput={(event) => setSought(event.currentTarget.value.trim().toLowerCase())}
        />
        <label class="row">
          <input type="checkbox" checked={everything} onChange={() => setEverything(!everything)} />
          Unused too
        </label>
      </div>
      <div class="groups">
        <Alert cause={error} />
        {taxa.length > 0 && shown.length === 0 && <p class="nothing soft">No label fits.</p>}
        {groups.map((group) => {
          const roots = shown.filter((taxon) => taxon.parents.length === 0 && groupOf(taxon) === group);
          if (roots.length === 0) return null;
          return (
            <section key={group} aria-label={group}>
              <h3>{group}</h3>
              <TaxonTree taxa={roots} shown={shown} most={most} chosen={chosen} onChoose={setChosen} />
            </section>
          );
        })}
      </div>
      <section class={taxon || done ? "taxon-panel" : "taxon-panel idle"} aria-label="The chosen label">
        {taxon ? (
          <TaxonPanel key={chosen} taxon={taxon} onChoose={setChosen} onDone={setDone} />
        ) : (
          <p class="soft">
            Choose a label to see its photos{!library.readOnly && ", rename it or merge it into another"}.
          </p>
        )}
        {done && <Receipt done={done} />}
      </section>
    </div>
  );
}
