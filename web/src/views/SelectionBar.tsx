import { ExportMenu } from "../export/ExportMenu.tsx";
import { select, selection } from "../grid/selection.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { useAction } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { SelectionActions } from "./SelectionActions.tsx";
import { counted } from "./text.ts";

/** What can be done with the ticked photos. ids are all that the grid lists. */
export function SelectionBar({ ids }: { ids: string[] }) {
  const { library } = useWorkspace();
  const action = useAction();
  const chosen = [...selection.value];
  if (chosen.length === 0) return null;
  const clear = () => select([]);

  async function remove() {
    const photos = counted(chosen.length, "photo");
    if (!confirm(`Remove ${photos}, with your edits, from Descry? The files themselves are not touched.`)) return;
    await library.remove?.(...chosen);
    clear();
  }

  return (
    <section class="row selection" aria-label="Selected photos">
      <button type="button" class="button bare" aria-label="Clear the selection" onClick={clear}>
        <Icon name="cross" />
      </button>
      <strong role="status">{chosen.length.toLocaleString("en-GB")} selected</strong>
      {chosen.length < ids.length && (
        <button type="button" class="link" onClick={() => select(ids)}>
          Select all
        </button>
      )}
      <SelectionActions ids={chosen} onDone={clear} />
      <ExportMenu choose={async () => chosen.map((id) => ({ id }))} />
      {library.remove && (
        <button type="button" class="button" title="Remove" onClick={() => action.run(remove)}>
          <Icon name="bin" />
          <span class="wide-only">Remove</span>
        </button>
      )}
      <Alert cause={action.error} />
    </section>
  );
}
