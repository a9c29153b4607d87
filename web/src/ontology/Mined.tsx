import { useState } from "preact/hooks";
import type { Opaque } from "../engine/protocol.ts";
import { callTool } from "../engine/tools.ts";
import type { Library } from "../library/library.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction, useAnswer } from "../views/hooks.ts";
import { conceptName, counted, percent } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { ExportButton } from "./ExportButton.tsx";
import { Hierarchy } from "./Hierarchy.tsx";
import type { Imported, Report } from "./protocol.ts";
import { RoleTable } from "./RoleTable.tsx";

const photosAtOnce = 200;

async function mine(library: Library, onProgress: (share: number) => void): Promise<Report> {
  await callTool("mine.start", {});
  for (let offset = 0, total = 1; offset < total; offset += photosAtOnce) {
    onProgress(offset / total);
    const page = await library.ask("records", { offset, limit: photosAtOnce });
    await callTool("mine.add", { records: page.records });
    total = page.total;
  }
  return (await callTool<Report>("mine.report", {})).reply;
}

/** The ontology that comes with Descry, or one mined from the library: its hierarchy, roles and proposals. */
export function Mined({ ontologies }: { ontologies: Imported[] }) {
  const { library } = useWorkspace();
  const builtIn = useAnswer(async () => (await callTool<Report>("mine.report", { shipped: true })).reply, []);
  const [own, setOwn] = useState<Report>();
  const [progress, setProgress] = useState<number>();
  const [chosen, setChosen] = useState("");
  const { run, error } = useAction();

  const report = own ?? builtIn.value;
  const commonest = report?.concepts.reduce((a, b) => ((b.photos ?? 0) > (a.photos ?? 0) ? b : a));
  const concept = report?.concepts.find(({ id }) => id === chosen) ?? commonest;
  const axioms = async (proposals?: string[]) =>
    (await callTool<Opaque>("mine.axioms", { shipped: !own, proposals })).reply;
  const build = async () => setOwn(await mine(library, setProgress).finally(() => setProgress(undefined)));
  const adopt = async (name: string) => library.edit("addOntology", { name, ontology: await axioms([name]) });

  return (
    <section aria-label="Mined">
      <div class="row">
        <h3>{own ? "Mined from your library" : "Mined for Descry"}</h3>
        <p class="soft grow" role="status">
          {progress === undefined ? report && counted(report.photos, "photo") : `Reading: ${percent(progress)}`}
        </p>
        {own && (
          <button type="button" class="link" onClick={() => setOwn(undefined)}>
            Show Descry’s
          </button>
        )}
        <button type="button" class="button primary" onClick={() => run(build)}>
          Build from my library
        </button>
        <ExportButton name={own ? "library" : "descry"} fetch={axioms} />
      </div>
      <Alert cause={error || builtIn.error} />
      {report && concept && (
        <>
          <div class="browser">
            <div class="hierarchy">
              <Hierarchy concepts={report.concepts} chosen={concept.id} onChoose={setChosen} />
            </div>
            <RoleTable concept={concept} onChoose={setChosen} />
          </div>
          <h4>Proposed concepts</h4>
          {report.proposals.length === 0 && <p class="soft">Nothing goes together often enough yet.</p>}
          <ul class="proposals">
            {report.proposals.map(({ id, members, above, photos }) => {
              const added = ontologies.some(({ name }) => name === id);
              return (
                <li key={id} class="row">
                  <p class="grow">
                    {members.map(conceptName).join(", ")}
                    <br />
                    <span class="soft">
                      {[counted(photos, "photo"), ...above.map((pair) => conceptName(pair.join(" above ")))].join(
                        " · ",
                      )}
                    </span>
                  </p>
                  <button
                    type="button"
                    class="button"
                    aria-disabled={added}
                    aria-label={`${added ? "Added" : "Add"} ${conceptName(id)}`}
                    onClick={() => added || run(() => adopt(id))}
                  >
                    {added ? "Added" : "Add"}
                  </button>
                </li>
              );
            })}
          </ul>
          <h4>Commonest annotations</h4>
          <p class="soft">
            {report.annotations
              .map(({ concepts, photos }) => `${conceptName(concepts.join(" + "))} (${photos})`)
              .join(" · ")}
          </p>
        </>
      )}
    </section>
  );
}
