import { useEffect, useRef, useState } from "preact/hooks";
import { route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { Grid } from "./Grid.tsx";
import { useAnswer } from "./hooks.ts";
import { type Listing, listArrivals, listLibrary, listResults } from "./listing.ts";
import { DiagnosticNote, ResultsHeading } from "./QueryNotes.tsx";
import { Suggestions } from "./Suggestions.tsx";
import { counted } from "./text.ts";
import { Viewer } from "./Viewer.tsx";

const pageSize = 60;

/** The grid with its heading, and the open photo. While a word is being completed, it is not yet an error. */
export function Gallery({ total, completing }: { total: number | undefined; completing: boolean }) {
  const { library, intake } = useWorkspace();
  const { query, photo } = route.value;
  const arrivals = intake?.arrivals.value ?? [];
  const searching = query.trim() !== "";
  const [limit, setLimit] = useState(pageSize);
  useEffect(() => {
    setLimit(pageSize);
    scrollTo(0, 0);
  }, [query]);

  const { value: latest, error } = useAnswer(() => {
    if (searching) return listResults(library, query, limit);
    return arrivals.length > 0 ? listArrivals(library, arrivals, limit) : listLibrary(library, limit);
  }, [query, limit, intake?.arrivals.value, library.revision.value]);
  const settled = useRef<Listing | undefined>(undefined);
  if (!(latest?.diagnostic && (completing || latest.query !== query))) settled.current = latest;
  const listing = settled.current;

  if (error) {
    return <Alert cause={error} />;
  }
  if (!listing) return <p class="nothing soft">Opening your library…</p>;
  return (
    <>
      {listing.diagnostic && <DiagnosticNote query={listing.query} diagnostic={listing.diagnostic} />}
      {listing.results && <ResultsHeading results={listing.results} />}
      {!listing.query && <LibraryHeading total={total ?? 0} />}
      <Grid entries={listing.entries} onEnd={listing.more ? () => setLimit(limit + pageSize) : undefined} />
      {photo && <Viewer id={photo} entries={listing.entries} />}
    </>
  );
}

function LibraryHeading({ total }: { total: number }) {
  const { intake, progress } = useWorkspace();
  const added = intake?.arrivals.value.length ?? 0;
  if (total + added === 0) {
    return progress.value.indexing ? null : <p class="nothing soft">There are no photos in this library.</p>;
  }
  return (
    <div class="row heading">
      {added > 0 && added < total ? (
        <>
          <h2>Just added</h2>
          {!progress.value.indexing && (
            <button type="button" class="link" onClick={() => intake?.dismiss()}>
              Show all {counted(total, "photo")}
            </button>
          )}
        </>
      ) : (
        <h2>{counted(Math.max(total, added), "photo")}</h2>
      )}
      <Suggestions />
    </div>
  );
}
