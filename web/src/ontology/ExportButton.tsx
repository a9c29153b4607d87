import { useState } from "preact/hooks";
import type { Opaque } from "../engine/protocol.ts";
import { callTool } from "../engine/tools.ts";
import { saveFile } from "../export/save.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction } from "../views/hooks.ts";
import { Icon } from "../views/Icon.tsx";
import { counted } from "../views/text.ts";

const syntaxes = {
  rdfxml: ["RDF/XML", "owl"],
  turtle: ["Turtle", "ttl"],
  owlxml: ["OWL/XML", "owx"],
  functional: ["Functional", "ofn"],
} as const;

/** Saves an ontology as OWL 2, in a syntax of the user's choice. */
export function ExportButton({ name, fetch }: { name: string; fetch(): Promise<Opaque> }) {
  const [syntax, setSyntax] = useState<keyof typeof syntaxes>("rdfxml");
  const [omitted, setOmitted] = useState<string[]>([]);
  const { run, error } = useAction();
  const save = async () => {
    const request = { ontology: await fetch(), syntax };
    const { reply, buffers } = await callTool<{ omitted?: string[] }>("ontology.export", request);
    saveFile(new Blob(buffers as BlobPart[]), `${name}.${syntaxes[syntax][1]}`);
    setOmitted(reply.omitted ?? []);
  };
  return (
    <>
      <select
        class="button"
        aria-label={`Syntax for ${name}`}
        onChange={(event) => setSyntax(event.currentTarget.value as typeof syntax)}
      >
        {Object.entries(syntaxes).map(([value, [title]]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
      <button type="button" class="button" aria-label={`Export ${name}`} onClick={() => run(save)}>
        <Icon name="download" />
        Export
      </button>
      {omitted.length > 0 && (
        <p class="soft" role="status">
          The file leaves out {counted(omitted.length, "statement")}, such as {omitted[0]}.
        </p>
      )}
      <Alert cause={error} />
    </>
  );
}
