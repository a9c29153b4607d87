import { useState } from "preact/hooks";
import type { Label, Region, Verdict, View } from "../engine/protocol.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { useAction, useAnswer } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { mark, markOf } from "./lesson.ts";
import { conceptName, percent } from "./text.ts";

const likely = (labels: Label[] | undefined, floor: number) => (labels ?? []).filter((label) => label.score >= floor);

/** Confirms, rejects or replaces one region's label, or marks the region for teaching. */
export function RegionEditor({ view, region }: { view: View; region: Region }) {
  const { library } = useWorkspace();
  const [typed, setTyped] = useState("");
  const action = useAction();
  const known = useAnswer(() => library.ask("concepts", {}), []);
  const [best, ...others] = region.labels;
  const rivals = likely(best ? others : region.guesses, 0.03).slice(0, 3);
  const traits = [region.colourNames, region.textures, region.materials].flatMap((labels) =>
    likely(labels, 0.5).slice(0, 2),
  );

  const say = (verdict: Verdict, concept: string) =>
    action.run(async () => {
      await library.edit("label", { id: view.id, regions: [region.id], verdict, concept });
      setTyped("");
    });

  return (
    <div class="region-editor">
      <p class="soft">
        {[
          `${percent(Math.max(region.area, 0.01))} of the photo`,
          ...traits.map((trait) => conceptName(trait.concept)),
        ].join(" · ")}
      </p>
      {best && (
        <div class="row">
          <button
            type="button"
            class="button"
            aria-disabled={best.score === 1}
            onClick={() => best.score < 1 && say("confirm", best.concept)}
          >
            <Icon name="tick" />
            Confirm
          </button>
          <button type="button" class="button" onClick={() => say("reject", best.concept)}>
            <Icon name="cross" />
            Reject
          </button>
        </div>
      )}
      {likely(region.taught, 0.5).map(({ concept, score }) => (
        <div key={concept} class="row">
          Taught: {conceptName(concept)} <span class="score">{percent(score)}</span>
          <button type="button" class="chip" onClick={() => say("reject", concept)}>
            Not {conceptName(concept)}
          </button>
        </div>
      ))}
      {rivals.length > 0 && (
        <div class="row">
          <span class="soft">Perhaps</span>
          {rivals.map(({ concept, score }) => (
            <button key={concept} type="button" class="chip" onClick={() => say("relabel", concept)}>
              {conceptName(concept)} <span class="score">{percent(score)}</span>
            </button>
          ))}
        </div>
      )}
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          void say("relabel", typed.trim());
        }}
      >
        <input
          class="field"
          aria-label="Another label"
          placeholder="Another label"
          list="known-concepts"
          required
          autocapitalize="off"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <datalist id="known-concepts">
          {known.value?.map(({ concept, name }) => (
            <option key={concept} value={name} />
          ))}
        </datalist>
        <button type="submit" class="button">
          Relabel
        </button>
      </form>
      <Alert cause={action.error} />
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
    </div>
  );
}
