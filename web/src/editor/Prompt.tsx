import { useEffect, useState } from "preact/hooks";
import { conceptName, counted, sentence } from "../views/text.ts";
import type { Editor } from "./editor.ts";
import { IconButton } from "./IconButton.tsx";
import { brushRadius, brushRange, type Pen, tool } from "./pen.ts";
import { focusOn } from "./shortcuts.ts";
import { WordField } from "./WordField.tsx";

/** The line under the photo: what the tool in hand does, and what can be done with a drawing or with several regions. */
export function Prompt({ editor, pen }: { editor: Editor; pen: Pen }) {
  const { region } = editor;
  const chosen = editor.selected.value.length;
  const name = region && `“${conceptName(region.labels[0]?.concept ?? "unnamed")}”`;
  const hints = {
    select: editor.gathering.value
      ? "Choose the regions to go with it."
      : "Choose a region to confirm or correct it. Scroll or pinch to zoom.",
    brush: name ? `Paint to add to ${name}.` : "Paint a new region, or choose one first to add to it.",
    eraser: name ? `Paint to take from ${name}.` : "Paint to take from the region where you start.",
    polygon: "Press at each corner. Corners can be dragged.",
    box: "Drag a box round a thing.",
    knife: `Drag a line across ${name ?? "a region"} to cut it in two.`,
  };

  return (
    <div class="prompt">
      {pen.ready ? (
        <DraftActions pen={pen} name={name} />
      ) : chosen > 1 ? (
        <SeveralActions editor={editor} />
      ) : (
        !editor.error.value && (
          <p class={tool.value === "select" && !editor.gathering.value ? "soft wide-only" : "soft"}>
            {hints[tool.value]}
          </p>
        )
      )}
      {editor.error.value && <p role="alert">{sentence(editor.error.value)}.</p>}
      {(tool.value === "brush" || tool.value === "eraser") && (
        <label class="row soft">
          Size
          <input
            type="range"
            {...brushRange}
            step={0.001}
            value={brushRadius.value}
            onInput={(event) => {
              brushRadius.value = event.currentTarget.valueAsNumber;
            }}
          />
        </label>
      )}
    </div>
  );
}

function DraftActions({ pen, name }: { pen: Pen; name: string | undefined }) {
  const [snap, setSnap] = useState(false);
  // A box is finished when it is let go, and its name comes next. On a phone the keyboard would hide it.
  const boxed = tool.value === "box" && !pen.live.value;
  useEffect(() => {
    if (boxed && matchMedia("(pointer: fine)").matches) focusOn(".prompt .field");
  }, [boxed]);
  const uses = { grow: `Add to ${name}`, trim: "Take away", split: "Split off" };
  return (
    <>
      <WordField
        label="Name the new region"
        action="Create"
        onWord={(concept) => pen.use({ action: "create", concept, snap })}
      />
      <label class="row" title="Take the regions that lie mostly in the drawing, in place of its own shape">
        <input type="checkbox" checked={snap} onChange={() => setSnap(!snap)} />
        Snap
      </label>
      {name &&
        (["grow", "trim", "split"] as const).map((action) => (
          <button key={action} type="button" class="button" onClick={() => pen.use({ action, snap })}>
            {uses[action]}
          </button>
        ))}
      <IconButton icon="cross" label="Discard the drawing" shortcut="Esc" onClick={() => pen.discard()} />
    </>
  );
}

function SeveralActions({ editor }: { editor: Editor }) {
  return (
    <>
      <strong>{counted(editor.selected.value.length, "region")}</strong>
      <button type="button" class="button primary" onClick={() => editor.reshape({ action: "merge" })}>
        Merge
      </button>
      <button type="button" class="button" onClick={() => editor.label("confirm")}>
        Confirm all
      </button>
      <WordField label="One label for all" action="Relabel" onWord={(word) => editor.label("relabel", word)} />
      <IconButton icon="cross" label="Choose none" shortcut="Esc" onClick={() => editor.deselect()} />
    </>
  );
}
