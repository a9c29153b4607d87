import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { useAnswer } from "../views/hooks.ts";
import { useWorkspace } from "../workspace.ts";

/** The words that a field offers: every label that the library knows, commonest first. */
export function KnownWords({ id }: { id: string }) {
  const { library } = useWorkspace();
  const known = useAnswer(() => library.ask("taxonomy", {}), []);
  return (
    <datalist id={id}>
      {known.value?.map(({ concept, name, mergedInto }) => !mergedInto && <option key={concept} value={name} />)}
    </datalist>
  );
}

interface Props {
  label: string;
  /** The name of the button that Enter presses. */
  action: string;
  /** Gets the word, and the value of the button that was pressed. The field is cleared if it resolves to true. */
  onWord: (word: string, button: string) => Promise<boolean>;
  children?: ComponentChildren;
}

/** Asks for a label, known or new. */
export function WordField({ label, action, onWord, children }: Props) {
  const [typed, setTyped] = useState("");
  const list = useId();
  return (
    <form
      class="row word-field"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await onWord(typed.trim(), event.submitter?.getAttribute("value") ?? "")) setTyped("");
      }}
    >
      <input
        class="field"
        aria-label={label}
        placeholder={label}
        list={list}
        required
        autocapitalize="off"
        autocomplete="off"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <KnownWords id={list} />
      <button type="submit" class="button">
        {action}
      </button>
      {children}
    </form>
  );
}
