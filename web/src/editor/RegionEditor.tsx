import type { Label, Region, View } from "../engine/protocol.ts";
import { LikeButtons } from "../finder/LikeButtons.tsx";
import { Revisions } from "../ontology/Revisions.tsx";
import { Icon } from "../views/Icon.tsx";
import { mark, markOf } from "../views/lesson.ts";
import { conceptName, percent } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import type { Editor } from "./editor.ts";
import { Rivals, rivalsOf } from "./Rivals.tsx";
import { flip } from "./Toolbar.tsx";
import { WordField } from "./WordField.tsx";

const likely = (labels: Label[] | undefined) => (labels ?? []).filter((label) => label.score >= 0.5);

interface Props {
  view: View;
  region: Region;
  editor: Editor;
}

/** What is known of one region, and all that can be said of it. */
export function RegionEditor({ view, region, editor }: Props) {
  const { library } = useWorkspace();
  const traits = [region.colourNames, region.textures, region.materials].flatMap((all) => likely(all).slice(0, 2));
  return (
    <div class="region-editor">
      <p class="soft">
        {[
          `${percent(Math.max(region.area, 0.01))} of the photo`,
          ...traits.map((trait) => conceptName(trait.concept)),
        ].join(" · ")}
      </p>
      <Revisions revisions={region.revisions} open />
      {!library.readOnly && <Verdicts view={view} region={region} editor={editor} />}
      <LikeButtons examples={[{ id: view.id, regions: [region.id] }]} what="this region" />
    </div>
  );
}

function Verdicts({ view, region, editor }: Props) {
  const [best] = region.labels;
  return (
    <>
      <div class="row">
        {best && (
          <>
            <button
              type="button"
              class="button"
              title="Confirm (C)"
              aria-disabled={best.score === 1}
              onClick={() => best.score < 1 && editor.label("confirm")}
            >
              <Icon name="tick" />
              Confirm
            </button>
            <button type="button" class="button" title="Reject (X)" onClick={() => editor.label("reject")}>
              <Icon name="cross" />
              Reject
            </button>
          </>
        )}
        <button
          type="button"
          class="button toggle"
          title="Choose more regions (M)"
          aria-pressed={editor.gathering.value}
          onClick={() => flip(editor.gathering)}
        >
          Merge with…
        </button>
      </div>
      {likely(region.taught).map(({ concept, score }) => (
        <div key={concept} class="row">
          Taught: {conceptName(concept)} <span class="score">{percent(score)}</span>
          <button type="button" class="chip" onClick={() => editor.label("reject", concept)}>
            Not {conceptName(concept)}
          </button>
        </div>
      ))}
      <Rivals rivals={rivalsOf(region)} onChoose={(concept) => editor.label("relabel", concept)} />
      <WordField label="Another label" action="Relabel" onWord={(word) => editor.label("relabel", word)} />
      {view.recogniser === "deep" ? (
        <div class="row">
          <span class="soft">Teach</span>
          {[true, false].map((shows) => (
            <button
              key={shows}
              type="button"
              class="chip toggle"
              aria-pressed={markOf(view.id, region.id)?.shows === shows}
              onClick={() => mark({ id: view.id, region: region.id, shows })}
            >
              {shows ? "Example" : "Counter-example"}
            </button>
          ))}
        </div>
      ) : (
        <p class="soft">Teaching a new word needs the deep recogniser.</p>
      )}
    </>
  );
}
