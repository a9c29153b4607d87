import { useState } from "preact/hooks";
import type { Opaque } from "../engine/protocol.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction } from "../views/hooks.ts";
import { useWorkspace } from "../workspace.ts";

export interface Done {
  message: string;
  reversal: Opaque;
}

/** Says what a change to many photos did, and offers to take it back and to make it again. */
export function Receipt({ done }: { done: Done }) {
  const { library } = useWorkspace();
  const [latest, setLatest] = useState({ done, reversal: done.reversal, undone: false });
  const { reversal, undone } = latest.done === done ? latest : { reversal: done.reversal, undone: false };
  const action = useAction();
  async function revert() {
    setLatest({ done, reversal: (await library.edit("revert", reversal)).reversal, undone: !undone });
  }
  return (
    <>
      <p class="receipt" role="status">
        {undone ? "Undone." : done.message}{" "}
        <button type="button" class="link" onClick={() => action.run(revert)}>
          {undone ? "Redo" : "Undo"}
        </button>
      </p>
      <Alert cause={action.error} />
    </>
  );
}
