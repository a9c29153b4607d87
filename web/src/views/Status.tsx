import { route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { useAnswer } from "./hooks.ts";
import { counted, percent } from "./text.ts";

/** Progress, the recogniser's notice, and the files that were left out. A search gets the room, and keeps only the first. */
export function Status() {
  const { library, progress } = useWorkspace();
  const { indexing, notice, failures } = progress.value;
  const damage = useAnswer(async () => library.damage?.(), [indexing]);
  if (route.value.query.trim()) return indexing ? <ProgressBar /> : null;
  return (
    <>
      {indexing && <ProgressBar />}
      {notice && (
        <p class="panel note notice" role="status">
          {notice}
        </p>
      )}
      <Failures
        heading={(count) => `${counted(count, "file")} could not be added`}
        lines={(failures ?? []).map(({ path, error }) => `${path}: ${error}`)}
      />
      <Failures
        heading={(count) => `${counted(count, "saved photo")} cannot be shown until added again`}
        lines={damage.value ?? []}
      />
    </>
  );
}

function ProgressBar() {
  const { progress, intake } = useWorkspace();
  const { done, total } = progress.value;
  const download = intake?.recogniser.download.value;
  const paused = intake?.paused.value;
  const text =
    download === undefined
      ? `${paused ? "Paused at" : "Labelled"} ${done.toLocaleString("en-GB")} of ${counted(total, "photo")}`
      : `Fetching the recogniser, once only: ${percent(download)}`;
  return (
    <div class="panel progress">
      <span id="progress-text">{text}</span>
      <progress aria-labelledby="progress-text" value={download ?? done / Math.max(total, 1)} />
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
