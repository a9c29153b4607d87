import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Clause, View } from "../engine/protocol.ts";
import { closePhoto, go } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { Explanation } from "./Explanation.tsx";
import { useAnswer } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { LessonPanel } from "./LessonPanel.tsx";
import type { Entry } from "./listing.ts";
import { PhotoFacts } from "./PhotoFacts.tsx";
import { RegionList } from "./RegionList.tsx";
import { Stage } from "./Stage.tsx";
import { fileName, sentence } from "./text.ts";

/** One photo with its regions, over the grid whose entries it steps through. */
export function Viewer({ id, entries }: { id: string; entries: Entry[] }) {
  const { library } = useWorkspace();
  const dialog = useRef<HTMLDialogElement>(null);
  const [outlined, setOutlined] = useState(true);
  const { value: view, error } = useAnswer(() => library.ask("view", { id }), [id, library.revision.value]);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    // Closing gives the focus back to the tile.
    return () => shown?.close();
  }, []);

  const ids = [...new Set(entries.flatMap((entry) => entry.photo?.id ?? []))];
  const place = ids.indexOf(id);
  const [previous, next] = place < 0 ? [] : [ids[place - 1], ids[place + 1]];
  const why = entries.find((entry) => entry.hit?.id === view?.id)?.hit?.explanation;

  function onKeyDown(event: KeyboardEvent) {
    if (event.target instanceof HTMLInputElement || event.altKey || event.metaKey) return;
    const photo = { ArrowLeft: previous, ArrowRight: next }[event.key];
    if (!photo) return;
    // The focused control may leave with its photo.
    dialog.current?.focus();
    go({ photo });
  }

  return (
    <dialog
      ref={dialog}
      class="viewer"
      tabIndex={-1}
      aria-labelledby="photo-name"
      style={{ "--aspect": view && view.width / view.height }}
      onKeyDown={onKeyDown}
      onCancel={(event) => {
        event.preventDefault();
        closePhoto();
      }}
    >
      <header>
        <button type="button" class="button bare" aria-label="Back to the photos" onClick={closePhoto}>
          <Icon name="back" />
        </button>
        <h2 id="photo-name">{view ? fileName(view.path) : "Photo"}</h2>
        <button type="button" class="button toggle" aria-pressed={outlined} onClick={() => setOutlined(!outlined)}>
          <Icon name="layers" />
          Regions
        </button>
        <Step direction="previous" photo={previous} />
        <Step direction="next" photo={next} />
      </header>
      {view && <Photo key={view.id} view={view} why={why} outlined={outlined} />}
      <Alert cause={error} />
    </dialog>
  );
}

function Step({ direction, photo }: { direction: "previous" | "next"; photo: string | undefined }) {
  return (
    <button
      type="button"
      class="button bare"
      aria-label={`${sentence(direction)} photo`}
      aria-disabled={!photo}
      onClick={() => photo && go({ photo })}
    >
      <Icon name={direction} />
    </button>
  );
}

function Photo({ view, why, outlined }: { view: View; why: Clause | undefined; outlined: boolean }) {
  const { library } = useWorkspace();
  const [selected, setSelected] = useState<number>();
  const [clause, setClause] = useState<Clause>();
  const preview = useAnswer(() => library.preview(view.id), [view.id]);
  const lit = selected ? [selected] : ((clause ?? why)?.regions ?? []);
  const toggle = (region: number) => setSelected(region === selected ? undefined : region);

  return (
    <>
      <Stage view={view} preview={preview.value} lit={lit} outlined={outlined} onPick={toggle} />
      <div class="side">
        <p>{view.description}</p>
        {why && (
          <section>
            <h3>Why it matched</h3>
            <Explanation
              clauses={[why]}
              chosen={selected ? undefined : (clause ?? why)}
              onChoose={(chosen) => {
                setSelected(undefined);
                setClause(chosen);
              }}
            />
          </section>
        )}
        <RegionList view={view} selected={selected} onToggle={toggle} />
        <PhotoFacts view={view} reduced={("value" in preview || "error" in preview) && !preview.value} />
        <LessonPanel />
      </div>
    </>
  );
}
