import { counted } from "../views/text.ts";
import { activity } from "./start.ts";

/** What the detectors are doing, and how they have failed. */
export function PluginStatus() {
  const { left, notices } = activity.value;
  const dismiss = () => {
    activity.value = { ...activity.value, notices: [] };
  };
  return (
    <>
      {left > 0 && (
        <p class="soft" role="status">
          Plugins are labelling: {counted(left, "photo")} to go.
        </p>
      )}
      {notices.length > 0 && (
        <details class="panel bad">
          <summary>{counted(notices.length, "problem")} with plugins</summary>
          <ul aria-label="Problems with plugins">
            {notices.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          <button type="button" class="link" onClick={dismiss}>
            Dismiss
          </button>
        </details>
      )}
    </>
  );
}
