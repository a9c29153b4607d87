import { signal } from "@preact/signals";
import type { Clause, View } from "../engine/protocol.ts";
import { LikeButtons } from "../finder/LikeButtons.tsx";
import { Revisions } from "../ontology/Revisions.tsx";
import { Passages } from "../pagetext/Passages.tsx";
import { Scenes } from "../pictures/Scenes.tsx";
import { LessonPanel } from "../views/LessonPanel.tsx";
import { PhotoFacts } from "../views/PhotoFacts.tsx";
import { Explanation } from "./Explanation.tsx";
import type { Editor } from "./editor.ts";
import { PhotoLabels } from "./PhotoLabels.tsx";
import { RegionList } from "./RegionList.tsx";
import type { Shortcut } from "./shortcuts.ts";

const panels = ["Labels", "Scenes", "Keys"] as const;
export const panel = signal<(typeof panels)[number]>("Labels");

interface Props {
  view: View;
  editor: Editor;
  why: Clause | undefined;
  clause: Clause | undefined;
  reduced: boolean;
  shortcuts: Shortcut[];
  onLight: (clause: Clause) => void;
}

export function Side({ view, editor, why, clause, reduced, shortcuts, onLight }: Props) {
  return (
    <div class="side">
      <div class="tabs">
        {panels.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={panel.value === name}
            onClick={() => {
              panel.value = name;
              if (name === "Scenes") editor.deselect();
            }}
          >
            {name}
          </button>
        ))}
      </div>
      {panel.value === "Labels" && (
        <>
          <section>
            <p>{view.description}</p>
            <LikeButtons examples={[{ id: view.id }]} what="this photo" />
          </section>
          {why && (
            <section>
              <h3>Why it matched</h3>
              <Explanation clauses={[why]} chosen={clause} onChoose={onLight} />
            </section>
          )}
          <RegionList view={view} editor={editor} />
          <PhotoLabels view={view} editor={editor} />
          <Revisions revisions={view.revisions} />
          <Passages view={view} onReject={(concept) => editor.labelPhoto("reject", concept)} />
          <PhotoFacts view={view} reduced={reduced} />
        </>
      )}
      {panel.value === "Scenes" && <Scenes view={view} onLight={onLight} />}
      {panel.value === "Keys" && <Keys shortcuts={shortcuts} />}
      <LessonPanel />
    </div>
  );
}

function Keys({ shortcuts }: { shortcuts: Shortcut[] }) {
  return (
    <section>
      <dl class="keys">
        {shortcuts.map(({ keys, does }) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p class="soft">
        With a drawing tool, the arrows move the pen (finely with Shift), and Space puts it down and lifts it.
      </p>
    </section>
  );
}
