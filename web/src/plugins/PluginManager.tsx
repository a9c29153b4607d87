import { useRef, useState } from "preact/hooks";
import type { BrowserLibrary } from "../library/browser.ts";
import { go } from "../route.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction } from "../views/hooks.ts";
import { Icon } from "../views/Icon.tsx";
import { useWorkspace } from "../workspace.ts";
import { pluginsOf } from "./plugins.ts";
import type { Entry } from "./protocol.ts";
import "./plugins.css";

const kinds = { vocabulary: "Vocabulary", wasm: "Detector", model: "Model" };
const wordsShown = 12;

export function PluginManager() {
  const plugins = pluginsOf(useWorkspace().library as BrowserLibrary);
  const { run, error } = useAction();
  const [adding, setAdding] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const entries = plugins.entries.value;

  async function add(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    input.value = "";
    setAdding(true);
    await run(async () => {
      for (const file of files) await plugins.add(file);
    });
    setAdding(false);
  }

  return (
    <section class="plugins" aria-labelledby="plugins-title">
      <header class="row">
        <h2 id="plugins-title">Plugins</h2>
        <button
          type="button"
          class="button primary"
          aria-disabled={adding}
          onClick={() => adding || chooser.current?.click()}
        >
          <Icon name="plus" />
          {adding ? "Adding…" : "Add a plugin"}
        </button>
        <input
          ref={chooser}
          type="file"
          accept=".descry-plugin"
          multiple
          hidden
          onChange={(event) => add(event.currentTarget)}
        />
      </header>
      <p class="soft">
        A plugin brings new words to search by. Here it runs shut in, with no files and no network. Removing one takes
        its labels away, and keeps your edits.
      </p>
      <Alert cause={error} />
      {entries?.length === 0 && (
        <p class="panel">No plugins are installed. A plugin comes as one .descry-plugin file.</p>
      )}
      <ul aria-label="Installed plugins">
        {entries?.map((entry) => (
          <Card key={entry.name} entry={entry} onRemove={() => run(() => plugins.remove(entry.name))} />
        ))}
      </ul>
    </section>
  );
}

function Card({ entry, onRemove }: { entry: Entry; onRemove(): void }) {
  const [all, setAll] = useState(false);
  const words = all ? entry.words : entry.words.slice(0, wordsShown);
  return (
    <li class="plugin">
      <div class="row">
        <h3>{entry.name}</h3>
        <span class="soft">{[kinds[entry.kind], entry.version, entry.licence].filter(Boolean).join(" · ")}</span>
        <button type="button" class="button" aria-label={`Remove ${entry.name}`} onClick={onRemove}>
          <Icon name="bin" />
          Remove
        </button>
      </div>
      {entry.description && <p>{entry.description}</p>}
      <Alert cause={entry.fault && `it is not in use: ${entry.fault}`} />
      <div class="row">
        {words.map((word) => (
          <button key={word} type="button" class="chip" onClick={() => go({ page: "", query: word })}>
            {word}
          </button>
        ))}
        {words.length < entry.words.length && (
          <button type="button" class="link" onClick={() => setAll(true)}>
            {entry.words.length - words.length} more
          </button>
        )}
      </div>
      <p class="soft digest">SHA-256 {entry.sha256}</p>
    </li>
  );
}
