import { go } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { useAnswer } from "./hooks.ts";

/** Queries that show what the language can do. One is offered only if it finds something. */
const examples = ["sky above water", "people in the centre", "trees and no people", "grass in the bottom half"];
const shownConcepts = 6;

export function Suggestions() {
  const { library, progress } = useWorkspace();
  const { indexing } = progress.value;
  const { value: queries = [] } = useAnswer(async () => {
    const found: string[] = [];
    for (const query of examples) {
      const reply = await library.ask("search", { query, limit: 1 });
      if ("hits" in reply && reply.hits.length > 0) found.push(query);
    }
    const concepts = await library.ask("concepts", {});
    return [...found.slice(0, 3), ...concepts.slice(0, shownConcepts).map((concept) => concept.name)];
  }, [indexing || library.revision.value]);
  if (queries.length === 0) return null;
  return (
    <ul class="suggestions" aria-label="Suggested searches">
      {queries.map((query) => (
        <li key={query}>
          <button type="button" class="chip" onClick={() => go({ query })}>
            {query}
          </button>
        </li>
      ))}
    </ul>
  );
}
