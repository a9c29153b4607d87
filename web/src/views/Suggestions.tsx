import { go } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { useAnswer } from "./hooks.ts";

export function Suggestions() {
  const { library, progress } = useWorkspace();
  const { indexing, done } = progress.value;
  // While photos stream in, the suggestions change only when their number doubles.
  const stage = indexing ? `of ${Math.floor(Math.log2(done))}` : library.revision.value;
  const { value: queries = [] } = useAnswer(() => library.ask("suggest", {}), [stage]);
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
