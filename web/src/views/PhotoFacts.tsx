import type { View } from "../engine/protocol.ts";
import { saveFile } from "../export/save.ts";
import { closePhoto } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { useAction } from "./hooks.ts";
import { Reconnect } from "./Reconnect.tsx";

/** reduced says that only the thumbnail is at hand. */
export function PhotoFacts({ view, reduced }: { view: View; reduced: boolean }) {
  const { library, intake, folders } = useWorkspace();
  const action = useAction();

  async function remove() {
    if (!confirm("Remove this photo and your edits to it from Descry? The file itself is not touched.")) return;
    await library.remove?.(view.id);
    closePhoto();
  }

  async function download() {
    const { name, input } = await (await import("../export/formats.ts")).bestFile(library, view);
    saveFile(input, name);
  }

  const unreachable = folders?.all.value.find(
    ({ allowed, handle }) => !allowed && view.path.startsWith(`${handle.name}/`),
  );
  return (
    <section>
      <h3>File</h3>
      <ul class="soft">
        <li>{view.path}</li>
        <li>
          {view.width} × {view.height}
          {view.taken && `, taken ${view.taken.replace("T", " at ").slice(0, -3)}`}
        </li>
        {view.keywords && <li>Keywords: {view.keywords.join(", ")}</li>}
        <li>Labelled by the {view.recogniser} recogniser</li>
      </ul>
      {reduced && (
        <p class="soft">
          This is the saved thumbnail. The original file is not at hand
          {intake && !unreachable ? ": add it or its folder again to see it in full." : "."}
        </p>
      )}
      <p class="row">
        {reduced && unreachable && <Reconnect folder={unreachable} />}
        <button type="button" class="link" onClick={() => action.run(download)}>
          Download
        </button>
        {library.remove && (
          <button type="button" class="link" onClick={() => action.run(remove)}>
            Remove from Descry
          </button>
        )}
      </p>
      <Alert cause={action.error} />
    </section>
  );
}
