import { useState } from "preact/hooks";
import { Icon } from "../views/Icon.tsx";
import type { Choice } from "./compare.ts";
import type { Options } from "./protocol.ts";

const ofLibrary: Choice[] = ["labels", "keywords", "folders"].map((kind) => ({ kind, name: kind, files: [] }));

const menus = [
  {
    key: "representation",
    title: "Compare photos by",
    values: { detectors: "Detector responses", descriptors: "Region descriptors", words: "Words" },
  },
  {
    key: "measure",
    title: "Measure",
    values: { pearson: "Pearson", spearman: "Spearman", kendall: "Kendall", ktf: "k-TF" },
  },
] as const;

/** The choice of vocabularies and of method. */
export function Setup({ busy, onMatch }: { busy: boolean; onMatch(choices: Choice[], options: Options): void }) {
  const [offered, setOffered] = useState(ofLibrary);
  const [chosen, setChosen] = useState(["labels"]);
  const [options, setOptions] = useState<Options>({
    representation: "detectors",
    measure: "pearson",
    hideNames: false,
    minPhotos: 5,
  });
  const choices = offered.filter(({ name }) => chosen.includes(name));
  const ready = choices.length > 1 && !busy;

  function add(files: File[]) {
    if (!files[0]) return;
    const name = files.length > 1 ? `${files[0].name} and others` : files[0].name;
    setOffered([...offered.filter((choice) => choice.name !== name), { kind: "files", name, files }]);
    setChosen([...chosen, name]);
  }

  return (
    <form
      class="setup"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) onMatch(choices, options);
      }}
    >
      <fieldset class="row">
        <legend class="soft">Choose two vocabularies, or more</legend>
        {offered.map(({ name }) => (
          <button
            key={name}
            type="button"
            class="chip toggle"
            aria-pressed={chosen.includes(name)}
            onClick={() => setChosen(chosen.includes(name) ? chosen.filter((n) => n !== name) : [...chosen, name])}
          >
            {name}
          </button>
        ))}
        <FilePicker title="COCO, VOC or keyword table" accept=".json,.xml,.csv,.tsv,.txt" multiple onPick={add} />
      </fieldset>
      <div class="row">
        {menus.map(({ key, title, values }) => (
          <label key={key}>
            {title}
            <select
              value={options[key]}
              onChange={({ currentTarget }) => setOptions({ ...options, [key]: currentTarget.value })}
            >
              {Object.entries(values).map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </select>
          </label>
        ))}
        <label>
          Fewest photos
          <input
            type="number"
            min={1}
            required
            value={options.minPhotos}
            onChange={({ currentTarget }) => setOptions({ ...options, minPhotos: currentTarget.valueAsNumber })}
          />
        </label>
        <label>
          <input
            type="checkbox"
            checked={options.hideNames}
            onChange={({ currentTarget }) => setOptions({ ...options, hideNames: currentTarget.checked })}
          />
          Hide names
        </label>
        <button type="submit" class="button primary" aria-disabled={!ready}>
          {busy ? "Matching…" : "Match"}
        </button>
      </div>
    </form>
  );
}

interface PickerProps {
  title: string;
  accept: string;
  multiple?: boolean;
  onPick(files: File[]): void;
}

export function FilePicker({ title, onPick, ...limits }: PickerProps) {
  return (
    <label class="button picker">
      <Icon name="upload" />
      {title}
      <input
        class="unseen"
        type="file"
        {...limits}
        onChange={({ currentTarget }) => {
          onPick(Array.from(currentTarget.files ?? []));
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
