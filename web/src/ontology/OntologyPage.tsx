import { Alert } from "../views/Alert.tsx";
import { useAnswer } from "../views/hooks.ts";
import { useWorkspace } from "../workspace.ts";
import { InUse } from "./InUse.tsx";
import { Mined } from "./Mined.tsx";
import "./ontology.css";

export function OntologyPage() {
  const { library } = useWorkspace();
  const { value: ontologies = [], error } = useAnswer(() => library.ask("ontologies", {}), [library.revision.value]);
  return (
    <div class="ontology">
      <h2>Ontology</h2>
      <Alert cause={error} />
      <InUse ontologies={ontologies} />
      <Mined ontologies={ontologies} />
    </div>
  );
}
