import { isSearch, route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { useAnswer } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { Reconnect } from "./Reconnect.tsx";
import { counted, percent, timeLeft } from "./text.ts";

/** Progress, the recogniser's notice, and the files that were left out. A search gets the room, and keeps only the first. */
export function Status() {
  const { library, progress, intake, folders } = useWorkspace();
  const { indexing, notice, failures, relinked } = progress.value;
  const damage = useAnswer(async () => (library.readOnly ? {} : library.ask("damage", {})), [indexing]);
  const unreachable = folders?.all.value.filter((folder) => !folder.allowed) ?? [];
  if (isSearch(route.value) || route.value.page) return indexing ? <ProgressBar /> : null;
  return (
    <div class="status">
      {indexing && <ProgressBar />}
      {unreachable.length > 0 && (
        <div class="panel row">
          <span class="grow">To show the originals and label new photos, the browser needs your permission again.</span>
          {unreachable.map((folder) => (
            <Reconnect key={folder.key} folder={folder} />
          ))}
        </div>
      )}
      {!indexing && Boolean(relinked) && (
        <p class="panel relinked" role="status">
          Found {counted(relinked ?? 0, "photo")} that the library has already, and linked the originals.
        </p>
      )}
      {notice && (
        <p class="panel note notice" role="status">
          {notice}
        </p>
      )}
      <Failures
        heading={(count) => `${counted(count, "file")} could not be added`}
        lines={(failures ?? []).map(({ path, error }) => `${path}: ${error}`)}
      />
      {intake && !indexing && Boolean(notice || relinked || failures?.length) && (
        <button
          type="button"
          class="button bare dismiss"
          aria-label="Dismiss these notes"
          onClick={() => intake.dismiss()}
        >
          <Icon name="cross" />
        </button>
      )}
      <Failures
        heading={(count) => `${counted(count, "saved photo")} cannot be shown until added again`}
        lines={Object.values(damage.value ?? {})}
      />
    </div>
  );
}

function ProgressBar() {
  const { progress, intake } = useWorkspace();
  const { done, total, secondsLeft } = progress.value;
  const download = intake?.recogniser.download.value;
  const paused = intake?.paused.value;
  const text =
    total === 0
      ? "Looking for photos…"
      : download === undefined
        ? `${paused ? "Paused at" : "Labelled"} ${done.toLocaleString("en-GB")} of ${counted(total, "photo")}`
        : `Fetching the recogniser, once only: ${percent(download)}`;
  return (
    <div class="panel progress">
      <span id="progress-text">{text}</span>
      <progress aria-labelledby="progress-text" value={download ?? done / Math.max(total, 1)} />
      {!paused && secondsLeft !== undefined && <span class="soft">{timeLeft(secondsLeft)}</span>}
      {intake && (
        <button type="button" class="link" onClick={() => (paused ? intake.resume() : intake.pause())}>
          {paused ? "Resume" : "Pause"}
        </button>
      )}
    </div>
  );
}

/** A longer list starts folded, to leave room for the photos. */
const unfoldedLines = 5;

function Failures({ heading, lines }: { heading: (count: number) => string; lines: string[] }) {
  if (lines.length === 0) return null;
  return (
    <details class="panel bad failures" open={lines.length <= unfoldedLines}>
      <summary>
        <strong>{heading(lines.length)}</strong>
      </summary>
      <ul>
        {lines.map((line, i) => (
          <li key={i}>{line}</li>
        ))}
      </ul>
    </details>
  );
}
