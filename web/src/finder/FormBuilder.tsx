import { useEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../editor/IconButton.tsx";
import { KnownWords } from "../editor/WordField.tsx";
import { messageOf } from "../errors.ts";
import { go, route } from "../route.ts";
import { Icon } from "../views/Icon.tsx";
import { sentence } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import type { Composition, Form, Row } from "./protocol.ts";
import "./form.css";

const blank: Row = {
  negated: false,
  amount: "",
  colour: "",
  texture: "",
  subject: "",
  place: "",
  relation: "",
  object: "",
};
const counts = ["1", "2", "3", "at least 2", "at least 3", "at least 5"];

/** The query as rows of fields. Changing a field rewrites the text, and changing the text refills the fields. */
export function FormBuilder() {
  const { library } = useWorkspace();
  const { query } = route.value;
  const [form, setForm] = useState<Form>({ join: "and", rows: [] });
  const [choices, setChoices] = useState<Composition["choices"]>();
  const [error, setError] = useState("");
  /** The text that the fields last gave. It must not refill them while they are being typed in. */
  const written = useRef<string>(undefined);
  const latest = useRef(0);

  async function compose(request: { query: string } | { form: Form }, use: (reply: Composition) => void) {
    const turn = ++latest.current;
    try {
      const reply = await library.ask("compose", request);
      if (turn !== latest.current) return;
      use(reply);
      setError("");
    } catch (thrown) {
      if (turn === latest.current) setError(messageOf(thrown));
    }
  }

  useEffect(
    () =>
      void library.ask("compose", { query: "" }).then(
        (reply) => setChoices(reply.choices),
        () => {},
      ),
    [],
  );
  useEffect(() => {
    if (query === written.current) return;
    written.current = undefined;
    void compose({ query }, ({ form }) => setForm(form.rows.length > 0 ? form : { ...form, rows: [blank] }));
  }, [query]);

  function change(next: Form) {
    setForm(next);
    void compose({ form: next }, (reply) => {
      written.current = reply.query;
      go({ query: reply.query });
    });
  }

  return (
    <section class="finder form-builder" aria-label="Query form">
      <div class="row">
        Photos that fit
        <select
          class="field"
          aria-label="How the rows are joined"
          value={form.join}
          onChange={(event) => change({ ...form, join: event.currentTarget.value })}
        >
          <option value="and">all</option>
          <option value="or">any</option>
        </select>
        of these
      </div>
      {form.rows.map((row, i) => (
        <Fields
          key={i}
          name={`Row ${i + 1}`}
          row={row}
          choices={choices}
          onChange={(...changed) => change({ ...form, rows: form.rows.toSpliced(i, 1, ...changed) })}
        />
      ))}
      <KnownWords id="form-words" />
      <div class="row">
        <button type="button" class="button" onClick={() => setForm({ ...form, rows: [...form.rows, blank] })}>
          <Icon name="plus" />
          Add a row
        </button>
        <span class="soft" role="status">
          {error && sentence(error)}
        </span>
      </div>
    </section>
  );
}

interface FieldsProps {
  name: string;
  row: Row;
  choices: Composition["choices"] | undefined;
  onChange: (...changed: Row[]) => void;
}

function Fields({ name, row, choices, onChange }: FieldsProps) {
  const choice = (field: keyof Composition["choices"], more: string[] = []) => (
    <select
      class={row[field] ? "field" : "field soft"}
      aria-label={sentence(field)}
      value={row[field]}
      onChange={(event) => onChange({ ...row, [field]: event.currentTarget.value })}
    >
      {Array.from(new Set(["", ...(choices?.[field] ?? []), ...more, row[field]]), (word) => (
        <option key={word} value={word}>
          {word || sentence(field)}
        </option>
      ))}
    </select>
  );
  const text = (field: "subject" | "object", label: string) => (
    <input
      class="field"
      aria-label={label}
      placeholder={label}
      list="form-words"
      autocapitalize="off"
      disabled={field === "object" && !row.relation}
      value={row[field]}
      onInput={(event) => onChange({ ...row, [field]: event.currentTarget.value })}
    />
  );
  return (
    <fieldset aria-label={name}>
      <select
        class="field"
        aria-label="With or without"
        value={String(row.negated)}
        onChange={(event) => onChange({ ...row, negated: event.currentTarget.value === "true" })}
      >
        <option value="false">With</option>
        <option value="true">Without</option>
      </select>
      {choice("amount", counts)}
      {choice("colour")}
      {choice("texture")}
      {text("subject", "What")}
      {choice("place")}
      {choice("relation")}
      {text("object", "To what")}
      <IconButton icon="cross" label="Remove this row" onClick={() => onChange()} />
    </fieldset>
  );
}
