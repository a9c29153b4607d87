import type { Folder } from "../intake/folders.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { useAction } from "./hooks.ts";

/** Asks the browser to let this visit read a followed folder. */
export function Reconnect({ folder }: { folder: Folder }) {
  const { folders } = useWorkspace();
  const action = useAction();
  return (
    <>
      <button type="button" class="button" onClick={() => action.run(async () => folders?.reconnect(folder))}>
        <span class="clipped">Reconnect {folder.handle.name}</span>
      </button>
      <Alert cause={action.error} />
    </>
  );
}
