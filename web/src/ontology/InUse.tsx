import { useRef } from "preact/hooks";
import type { Opaque } from "../engine/protocol.ts";
import { callTool } from "../engine/tools.ts";
import { go, home } from "../route.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction } from "../views/hooks.ts";
import { Icon } from "../views/Icon.tsx";
import { conceptName, counted } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { ExportButton } from "./ExportButton.tsx";
import type { Imported } from "./protocol.ts";

const mostWords = 30;
const mostWarnings = 5;

/** The ontologies whose concepts are query words. */
export function InUse({ ontologies }: { ontologies: Imported[] }) {
  const { library } = useWorkspace();
  const { run, error } = useAction();
  const picker = useRef<HTMLInputElement>(null);

  async function add(input: HTMLInputElement) {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    const { reply } = await callTool<{ ontology: Opaque }>("ontology.import", {}, [
      new Uint8Array(await file.arrayBuffer()),
    ]);
    await library.edit("addOntology", { name: file.name.replace(/\.[^.]*$/, ""), ontology: reply.ontology });
  }

  return (
    <section aria-label="In use">
      <div class="row">
        <h3>In use</h3>
        <p class="soft grow">The concepts of an OWL, SKOS or fuzzyDL file become words to search by.</p>
        <button type="button" class="button" onClick={() => picker.current?.click()}>
          <Icon name="upload" />
          Import
        </button>
        <input ref={picker} type="file" hidden onChange={({ currentTarget }) => run(() => add(currentTarget))} />
      </div>
      <Alert cause={error} />
      {ontologies.map(({ name, plugin, axioms, words, warnings }) => (
        <div key={`${plugin} ${name}`} class="imported">
          <div class="row">
            <p class="grow">
              <b>{name}</b> <span class="soft">{plugin ? "from a plugin" : counted(axioms, "axiom")}</span>
            </p>
            {!plugin && (
              <>
                <ExportButton name={name} fetch={() => library.ask("ontology", { name })} />
                <button
                  type="button"
                  class="button bare"
                  aria-label={`Remove ${name}`}
                  onClick={() => run(() => library.edit("removeOntology", { name }))}
                >
                  <Icon name="bin" />
                </button>
              </>
            )}
          </div>
          <div class="row">
            {words?.slice(0, mostWords).map((word) => (
              <button key={word} type="button" class="chip" onClick={() => go({ ...home, query: conceptName(word) })}>
                {conceptName(word)}
              </button>
            ))}
            {words && words.length > mostWords && <span class="soft">and {words.length - mostWords} more</span>}
          </div>
          {warnings?.slice(0, mostWarnings).map((warning) => (
            <p key={warning} class="soft">
              {warning}
            </p>
          ))}
        </div>
      ))}
    </section>
  );
}
