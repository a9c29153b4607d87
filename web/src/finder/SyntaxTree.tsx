import { useState } from "preact/hooks";
import { WordField } from "../editor/WordField.tsx";
import { go, route } from "../route.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction, useAnswer } from "../views/hooks.ts";
import { useWorkspace } from "../workspace.ts";
import type { Branch, Graft } from "./protocol.ts";
import "./tree.css";

/** The query as a tree. Each branch can be changed, negated, added to or removed, and the text follows. */
export function SyntaxTree() {
  const { library } = useWorkspace();
  const { query } = route.value;
  const { value, error } = useAnswer(() => library.ask("compose", { query }), [query]);
  const [path, setPath] = useState<number[]>([]);
  const action = useAction();
  const tree = value?.tree;
  const reached = path.reduce((branch, i) => branch?.branches?.[i], tree);
  const [chosen, at] = reached ? [reached, path] : [tree, []];

  const graft = (change: Graft["action"], text = "") =>
    action.run(async () => {
      const reply = await library.ask("compose", {
        query: value?.query ?? "",
        graft: { path: at, action: change, text },
      });
      if (change === "remove") setPath([]);
      go({ query: reply.query });
    });

  return (
    <section class="finder" aria-label="Syntax tree">
      {value && !tree && <p class="soft">Type a query, such as “sky above water and no people”, to see its tree.</p>}
      {error && <p class="soft">The tree will appear once the query can be read.</p>}
      {tree && chosen && (
        <>
          <ul class="syntax-tree">
            <Limb branch={tree} path={[]} chosen={chosen} onChoose={setPath} />
          </ul>
          <div class="row graft">
            {chosen.choices && (
              <select
                class="field"
                aria-label="Change the word"
                value={chosen.word}
                onChange={(event) => graft("choose", event.currentTarget.value)}
              >
                {chosen.choices.map((word) => (
                  <option key={word}>{word}</option>
                ))}
              </select>
            )}
            <WordField
              label="A word or phrase"
              action="Replace"
              onWord={(text, button) => graft(button === "and" || button === "or" ? button : "replace", text)}
            >
              {["and", "or"].map((word) => (
                <button key={word} type="submit" class="button" value={word}>
                  Join by “{word}”
                </button>
              ))}
            </WordField>
            <button type="button" class="button" onClick={() => graft("negate")}>
              Negate
            </button>
            <button type="button" class="button" onClick={() => graft("remove")}>
              Remove
            </button>
          </div>
          <Alert cause={action.error} />
        </>
      )}
    </section>
  );
}

interface LimbProps {
  branch: Branch;
  path: number[];
  chosen: Branch;
  onChoose: (path: number[]) => void;
}

function Limb({ branch, path, chosen, onChoose }: LimbProps) {
  return (
    <li>
      <button
        type="button"
        class={branch.branches ? "fork" : "leaf"}
        title={branch.text}
        aria-pressed={branch === chosen}
        onClick={() => onChoose(path)}
      >
        {branch.label}
      </button>
      {branch.branches && (
        <ul>
          {branch.branches.map((limb, i) => (
            <Limb key={i} branch={limb} path={[...path, i]} chosen={chosen} onChoose={onChoose} />
          ))}
        </ul>
      )}
    </li>
  );
}
