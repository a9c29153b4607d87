import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Opaque, Verdict, View } from "../engine/protocol.ts";
import { outline, Raster } from "../mask/outline.ts";
import { go, home } from "../route.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction, useAnswer } from "../views/hooks.ts";
import { Icon } from "../views/Icon.tsx";
import { Overlay, Spotlight } from "../views/Overlay.tsx";
import { conceptName, counted, fileName, percent } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { PhotoImage } from "./PhotoImage.tsx";
import type { Doubt } from "./protocol.ts";
import { Rivals, rivalsOf } from "./Rivals.tsx";
import { focusOn, runShortcut, type Shortcut } from "./shortcuts.ts";
import { KnownWords, WordField } from "./WordField.tsx";
import "./review.css";

/** The word that the queue is narrowed to, if any. */
export const reviewed = signal("");

/** An answer can be taken back by its reversal. A skip has none. */
interface Step {
  doubt: Doubt;
  reversal?: Opaque;
}

/** The engine lists no more than this at once. */
const longestQueue = 1000;

const same = (a: Doubt, b: Doubt) => a.id === b.id && a.region === b.region && a.concept === b.concept;

/** Asks about one label after another, the least certain first. */
export function ReviewPage() {
  const { library } = useWorkspace();
  const [steps, setSteps] = useState<Step[]>([]);
  const [asked, setAsked] = useState(false);
  const skipped = steps.filter((step) => !step.reversal);

  // While a question is shown, photos that are being added do not replace it.
  const { value, error } = useAnswer(async () => {
    const limit = Math.min(skipped.length + 1, longestQueue);
    const { doubts, total } = await library.ask("review", { concept: reviewed.value, limit });
    const doubt = doubts.find((doubt) => !skipped.some((step) => same(step.doubt, doubt)));
    setAsked(!!doubt);
    return { steps, total, doubt, view: doubt && (await library.ask("view", { id: doubt.id })) };
  }, [steps, reviewed.value, asked || library.revision.value]);
  const action = useAction();
  const { doubt, view } = value ?? {};

  /** An answer counts only for the question on the screen. */
  async function answer(verdict?: Verdict, concept = doubt?.concept ?? "") {
    if (!doubt || value?.steps !== steps) return false;
    return action.run(async () => {
      const change =
        verdict && (await library.edit("label", { id: doubt.id, regions: [doubt.region], verdict, concept }));
      setSteps([...steps, { doubt, reversal: change?.reversal }]);
    });
  }
  const undo = () =>
    action.run(async () => {
      const reversal = steps.at(-1)?.reversal;
      await Promise.resolve(reversal && library.edit("revert", reversal)).finally(() => setSteps(steps.slice(0, -1)));
    });

  const region = doubt && view?.regions[doubt.region - 1];
  const rivals = region ? rivalsOf(region, doubt.concept) : [];
  const shortcuts = useRef<Shortcut[]>([]);
  shortcuts.current = [
    { keys: ["Y", "C"], does: "Yes", run: () => answer("confirm") },
    { keys: ["N", "X"], does: "No", run: () => answer("reject") },
    { keys: ["S"], does: "Skip", run: () => answer() },
    { keys: ["Z", "Ctrl Z"], does: "Undo", run: undo },
    { keys: ["L"], does: "Type a label", run: () => focusOn(".question .field") },
    ...rivals.map(({ concept }, i) => ({ keys: [`${i + 1}`], does: concept, run: () => answer("relabel", concept) })),
  ];
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent) => runShortcut(shortcuts.current, event);
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  }, []);
  useEffect(() => () => narrow(""), []);

  return (
    <div class="review">
      <div class="row review-heading">
        <h2>Review</h2>
        <p class="soft">
          {value && `${counted(value.total, "label")} to check, the least certain first.`}
          {steps.length > skipped.length && ` You have answered ${steps.length - skipped.length}.`}
        </p>
        <input
          class="field"
          type="search"
          aria-label="Only this label"
          placeholder="Only this label"
          list="reviewed-words"
          defaultValue={reviewed.value}
          onChange={(event) => narrow(event.currentTarget.value.trim())}
        />
        <KnownWords id="reviewed-words" />
        <button type="button" class="button" aria-disabled={steps.length === 0} title="Undo (Z)" onClick={undo}>
          <Icon name="undo" />
          Undo
        </button>
      </div>
      <Alert cause={error ?? action.error} />
      {value && !doubt && <p class="nothing soft">Nothing is left to review.</p>}
      {doubt && view && (
        <div class="doubt">
          <Doubted key={view.id} view={view} region={doubt.region} />
          <div class="question" tabIndex={-1} onSubmit={() => focusOn(".question")}>
            <div aria-live="polite">
              <h3>Is this “{conceptName(doubt.concept)}”?</h3>
              <p class="soft">
                Descry is <span class="certainty">{percent(doubt.score)}</span> sure.
              </p>
            </div>
            <div class="answers">
              <button type="button" class="button primary" onClick={() => answer("confirm")}>
                Yes <kbd>Y</kbd>
              </button>
              <button type="button" class="button" onClick={() => answer("reject")}>
                No <kbd>N</kbd>
              </button>
              <button type="button" class="button" onClick={() => answer()}>
                Skip <kbd>S</kbd>
              </button>
            </div>
            <Rivals rivals={rivals} onChoose={(concept) => answer("relabel", concept)} />
            <WordField label="Another label" action="Relabel" onWord={(word) => answer("relabel", word)} />
            <p>
              <button type="button" class="link" onClick={() => go({ ...home, photo: view.id })}>
                Open {fileName(view.path)}
              </button>
            </p>
          </div>
        </div>
      )}
    </div>
  );
}

function narrow(word: string) {
  reviewed.value = word;
}

function Doubted({ view, region }: { view: View; region: number }) {
  const { library } = useWorkspace();
  const preview = useAnswer(() => library.preview(view.id), [view.id]).value;
  const path = useMemo(() => outline(new Raster(view.mask), [region]), [view, region]);
  return (
    <div class="doubted" style={{ "--aspect": view.width / view.height }}>
      <div class="picture">
        <PhotoImage view={view} preview={preview} />
        <Overlay size={view.mask}>
          <Spotlight size={view.mask} path={path} />
        </Overlay>
      </div>
    </div>
  );
}
