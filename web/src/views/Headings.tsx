import { ExportMenu } from "../export/ExportMenu.tsx";
import type { Listing } from "../grid/listing.ts";
import { home, route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Icon } from "./Icon.tsx";
import { Link } from "./Link.tsx";
import { Suggestions } from "./Suggestions.tsx";
import { counted, fileName, monthName } from "./text.ts";

export function ArrivalsHeading({ added, total }: { added: number; total: number }) {
  const { intake } = useWorkspace();
  const showAll = () => intake && Object.assign(intake.shown, { value: false });
  return (
    <div class="row heading">
      <h2>Just added</h2>
      <span class="soft">{counted(added, "photo")}</span>
      {total > 0 && (
        <button type="button" class="link" onClick={showAll}>
          Show the whole library
        </button>
      )}
      <Suggestions />
    </div>
  );
}

export function LibraryHeading({ listing: { ids, folders = [] } }: { listing: Listing }) {
  const { progress } = useWorkspace();
  const { folder, month } = route.value;
  if (!folder && !month) {
    if (ids.length === 0) {
      return progress.value.indexing ? null : <p class="nothing soft">There are no photos in this library.</p>;
    }
    return (
      <div class="row heading">
        <h2>{counted(ids.length, "photo")}</h2>
        <Suggestions />
      </div>
    );
  }
  return (
    <>
      <div class="row heading">
        <Link to={{ ...home, page: "browse" }} class="button bare">
          <Icon name="back" />
          <span class="unseen">Back to folders and dates</span>
        </Link>
        <h2 title={folder}>{[fileName(folder), month && monthName(month)].filter(Boolean).join(", ")}</h2>
        <span class="soft grow">{counted(ids.length, "photo")}</span>
        {ids.length > 0 && <ExportMenu choose={async () => ids.map((id) => ({ id }))} />}
      </div>
      {folder && folders.length > 0 && (
        <ul class="row" aria-label="Folders inside">
          {folders.map(({ key, photos }) => (
            <li key={key}>
              <Link to={{ ...home, folder: key, month }} class="button">
                <Icon name="folder" />
                <span class="clipped">{key.slice(folder.length + 1)}</span> <span class="soft">{photos}</span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
