import { useState } from "preact/hooks";
import { LikeButtons } from "../finder/LikeButtons.tsx";
import { Alert } from "../views/Alert.tsx";
import { useAction } from "../views/hooks.ts";
import { conceptName, counted } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { type Done, Receipt } from "./Receipt.tsx";
import { WordField } from "./WordField.tsx";
import "./selection.css";

/** A search takes no more examples than this. */
const mostExamples = 32;

/** Gives the selected photos one label or takes it from them, or searches by them. */
export function SelectionActions({ ids, onDone }: { ids: string[]; onDone: () => void }) {
  const { library } = useWorkspace();
  const [done, setDone] = useState<Done>();
  const action = useAction();

  const label = (word: string, button: string) =>
    action.run(async () => {
      const verdict = button === "reject" ? button : "confirm";
      const { concept = word, reversal } = await library.edit("labelMany", { ids, verdict, concept: word });
      const [name, photos] = [`“${conceptName(concept)}”`, counted(ids.length, "photo")];
      setDone({
        reversal,
        message: verdict === "reject" ? `Took ${name} from ${photos}.` : `Gave ${name} to ${photos}.`,
      });
    });

  return (
    <>
      {!library.readOnly && (
        <WordField label="The label" action="Add label" onWord={label}>
          <button type="submit" class="button" value="reject">
            Remove label
          </button>
        </WordField>
      )}
      {ids.length <= mostExamples && (
        <LikeButtons examples={ids.map((id) => ({ id }))} what={ids.length > 1 ? "these" : "this"} onDone={onDone} />
      )}
      {done && <Receipt done={done} />}
      <Alert cause={action.error} />
    </>
  );
}
