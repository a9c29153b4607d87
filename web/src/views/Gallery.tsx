import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Grid } from "../grid/Grid.tsx";
import { type Listing, listArrivals, listLibrary, listResults } from "../grid/listing.ts";
import { select } from "../grid/selection.ts";
import { isSearch, route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { ArrivalsHeading, LibraryHeading } from "./Headings.tsx";
import { useAnswer } from "./hooks.ts";
import { DiagnosticNote, ResultsHeading } from "./QueryNotes.tsx";
import { fault } from "./SearchBox.tsx";
import { SearchTools } from "./SearchTools.tsx";
import { SelectionBar } from "./SelectionBar.tsx";
import { Viewer } from "./Viewer.tsx";

/** A search asks for this many results, and for four times as many whenever the grid runs out. */
const firstResults = 60;

/** The grid with its heading, and the open photo. While a word is being completed, it is not yet an error. */
export function Gallery({ total, completing }: { total: number | undefined; completing: boolean }) {
  const { library, intake, progress } = useWorkspace();
  const { query, examples, sketch, folder, month, photo } = route.value;
  const searching = isSearch(route.value);
  const arrivals = intake?.arrivals.value ?? [];
  // A batch that is the whole library gives way to it once it is labelled.
  const arriving = progress.value.indexing || arrivals.length < (total ?? 0) || total === 0;
  const batch = !searching && !folder && !month && arrivals.length > 0 && arriving && (intake?.shown.value || !total);
  const subject = JSON.stringify([query, examples, sketch, folder, month, batch]);
  const [more, setMore] = useState({ subject, limit: firstResults });
  const limit = more.subject === subject ? more.limit : firstResults;
  useEffect(() => {
    scrollTo(0, 0);
    select([]);
  }, [subject]);

  const list = () =>
    searching ? listResults(library, { query, examples, sketch }, limit) : listLibrary(library, folder, month);
  const { value: answer, error } = useAnswer(
    async () => ({ subject, listing: batch ? undefined : await list() }),
    [subject, limit, library.revision.value],
  );
  const answered = answer?.listing;
  const latest = useMemo(() => (batch ? listArrivals(arrivals) : answered), [batch && arrivals, answered]);
  const settled = useRef<Listing | undefined>(undefined);
  if (latest && !(latest.diagnostic && (completing || latest.search?.query !== query))) settled.current = latest;
  const listing = error ? undefined : settled.current;
  useEffect(() => {
    fault.value = listing?.diagnostic && { ...listing.diagnostic, query: listing.search?.query ?? "" };
  }, [listing]);
  const ids = useMemo(() => (listing?.arrivals ? [...new Set(listing.ids)].filter(Boolean) : listing?.ids), [listing]);

  return (
    <>
      {!batch && <SearchTools />}
      <Alert cause={error} />
      {!error && answer?.subject !== subject && <div class="pending" />}
      {!listing && !error && (
        <div class="nothing soft">
          <p>Opening the library…</p>
          <p class="belated">A large one takes a few minutes when its search index has to be built.</p>
        </div>
      )}
      {listing && (
        <>
          <Heading listing={listing} total={total ?? 0} />
          <Grid
            listing={listing}
            onEnd={() => listing.results?.more && setMore({ subject, limit: listing.ids.length * 4 })}
          />
          <SelectionBar ids={ids ?? []} />
        </>
      )}
      {photo && <Viewer id={photo} ids={ids ?? []} />}
    </>
  );
}

function Heading({ listing, total }: { listing: Listing; total: number }) {
  const { search, diagnostic, results, arrivals } = listing;
  if (search && diagnostic) return <DiagnosticNote query={search.query} diagnostic={diagnostic} />;
  if (search && results) return <ResultsHeading search={search} results={results} />;
  return arrivals ? <ArrivalsHeading added={arrivals.length} total={total} /> : <LibraryHeading listing={listing} />;
}
