import type { Diagnostic, Results, Search } from "../engine/protocol.ts";
import { ExportMenu } from "../export/ExportMenu.tsx";
import { go } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { SaveSearch } from "./SavedSearches.tsx";
import { counted, sentence, splitAt } from "./text.ts";

/** What is wrong with a query, where, and what may have been meant. */
export function DiagnosticNote({ query, diagnostic }: { query: string; diagnostic: Diagnostic }) {
  const [before, fault, after] = splitAt(query, diagnostic);
  const suggestions = diagnostic.suggestions ?? [];
  return (
    <div class="panel bad diagnostic" role="alert">
      <samp>
        {before}
        <mark>{fault || "\u00a0\u00a0\u00a0"}</mark>
        {after}
      </samp>
      <strong>{sentence(diagnostic.message)}</strong>
      {suggestions.length > 0 && (
        <div class="row">
          Did you mean
          {suggestions.map((word) => (
            <button key={word} type="button" class="chip" onClick={() => go({ query: before + word + after })}>
              {word}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

/** How many photos matched, how the query was read, and why it found nothing if so. */
export function ResultsHeading({ search, results }: { search: Search; results: Results }) {
  const { library } = useWorkspace();
  const { hits, more, reading, failure, warnings } = results;
  async function allHits() {
    const all = await library.ask("search", { ...search, limit: 0 });
    return "hits" in all ? all.hits : [];
  }
  const notes = [...(reading?.notes ?? []).map((note) => note.message), ...(warnings ?? [])];
  return (
    <>
      <div class="row heading results">
        <div class="row grow" role="status">
          <h2>{more ? `The best ${counted(hits.length, "photo")}` : counted(hits.length, "photo")}</h2>
          {reading && (
            <p class="soft reading">
              Read as <code>{reading.canonical}</code>
            </p>
          )}
        </div>
        {!library.readOnly && <SaveSearch search={search} />}
        {hits.length > 0 && <ExportMenu choose={allHits} />}
      </div>
      {notes.length > 0 && (
        <ul class="panel note">
          {notes.map((note, i) => (
            <li key={i}>{note}</li>
          ))}
        </ul>
      )}
      {hits.length === 0 && (
        <div class="nothing">
          <h3>Nothing matches</h3>
          {failure && <p class="soft">{sentence(failure.message)}</p>}
        </div>
      )}
    </>
  );
}
