import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Clause, View } from "../engine/protocol.ts";
import { closePhoto, go, isSearch, route } from "../route.ts";
import { Alert } from "../views/Alert.tsx";
import { useAnswer } from "../views/hooks.ts";
import { fileName } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { Camera } from "./camera.ts";
import { Editor } from "./editor.ts";
import { IconButton } from "./IconButton.tsx";
import { editingKeys, lookingKeys } from "./keys.ts";
import { Prompt } from "./Prompt.tsx";
import { Pen, tool } from "./pen.ts";
import { panel, Side } from "./Side.tsx";
import { Stage } from "./Stage.tsx";
import { focusOn, runShortcut, type Shortcut } from "./shortcuts.ts";
import { Toolbar } from "./Toolbar.tsx";
import "./viewer.css";

/** One photo to look at and correct, over the grid whose photos it steps through. */
export function Viewer({ id, ids }: { id: string; ids: string[] }) {
  const { library } = useWorkspace();
  const dialog = useRef<HTMLDialogElement>(null);
  const editor = useMemo(() => new Editor(library, id), [id]);
  const pen = useMemo(() => new Pen(editor), [editor]);
  const view = editor.view.value;
  const aspect = view ? view.width / view.height : 4 / 3;
  const camera = useMemo(() => new Camera(aspect), [id, aspect]);
  useEffect(() => editor.refresh(), [editor, library.revision.value]);

  const place = ids.indexOf(id);
  const [previous, next] = place < 0 ? [] : [ids[place - 1], ids[place + 1]];
  const open = (photo: string | undefined) => (photo ? () => go({ photo }) : undefined);
  const shortcuts: Shortcut[] = [
    { keys: ["←", "→"], does: "Previous or next photo", run: (key) => open(key === "→" ? next : previous)?.() },
    ...lookingKeys(editor, camera),
    ...(library.readOnly ? [] : editingKeys(editor, pen)),
    { keys: ["?"], does: "Show these keys", run: showKeys },
  ];

  /** Escape leaves one thing at a time: the field, the drawing, the tool, and then the photo. */
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape") return runShortcut(shortcuts, event);
    event.preventDefault();
    if (event.target instanceof HTMLInputElement && event.target.value) dialog.current?.focus();
    else if (pen.live.value || pen.draft.value.length > 0) pen.discard();
    else if (tool.value !== "select") pen.take("select");
    else if (editor.gathering.value || editor.selected.value.length > 1) editor.deselect();
    else closePhoto();
  }

  // The keys are heard on the document, because a control that has the focus may leave with its region.
  const latestKeyDown = useRef(onKeyDown);
  latestKeyDown.current = onKeyDown;
  useLayoutEffect(() => {
    const shown = dialog.current;
    const listen = (event: KeyboardEvent) => latestKeyDown.current(event);
    shown?.showModal();
    document.addEventListener("keydown", listen);
    return () => {
      document.removeEventListener("keydown", listen);
      tool.value = "select";
      panel.value = "Labels";
      // Closing gives the focus back to the tile.
      shown?.close();
    };
  }, []);

  const redoable = editor.undone.value.at(-1);
  return (
    <dialog
      ref={dialog}
      class="viewer"
      tabIndex={-1}
      aria-labelledby="photo-name"
      style={{ "--aspect": aspect }}
      onCancel={(event) => {
        event.preventDefault();
        closePhoto();
      }}
      onSubmit={() => focusOn(".surface")}
    >
      <header>
        <IconButton icon="back" label="Back to the photos" shortcut="Esc" onClick={closePhoto} />
        <h2 id="photo-name">{view && fileName(view.path)}</h2>
        {!library.readOnly && (
          <>
            <IconButton
              icon="undo"
              label={editor.lastStep ? `Undo: ${editor.lastStep}` : "Undo"}
              shortcut="Ctrl Z"
              onClick={!!editor.lastStep && (() => editor.undo())}
            />
            <IconButton
              icon="redo"
              label={redoable ? `Redo: ${redoable.title}` : "Redo"}
              shortcut="Ctrl Shift Z"
              onClick={redoable && (() => editor.redo())}
            />
          </>
        )}
        <IconButton icon="previous" label="Previous photo" shortcut="←" onClick={open(previous)} />
        {place >= 0 && (
          <span class="score place">
            {(place + 1).toLocaleString("en-GB")} of {ids.length.toLocaleString("en-GB")}
          </span>
        )}
        <IconButton icon="next" label="Next photo" shortcut="→" onClick={open(next)} />
      </header>
      <Toolbar pen={pen} editable={!library.readOnly} />
      {view ? (
        <Photo key={id} {...{ view, editor, pen, camera, shortcuts }} />
      ) : (
        <div class="stage">
          <Alert cause={editor.error.value} />
        </div>
      )}
    </dialog>
  );
}

function showKeys() {
  panel.value = panel.value === "Keys" ? "Labels" : "Keys";
}

interface PhotoProps {
  view: View;
  editor: Editor;
  pen: Pen;
  camera: Camera;
  shortcuts: Shortcut[];
}

function Photo({ view, editor, pen, camera, shortcuts }: PhotoProps) {
  const { library } = useWorkspace();
  const [chosen, setChosen] = useState<Clause>();
  // A folder that is reconnected brings its originals back.
  const found = useRef<Blob>(undefined);
  const preview = useAnswer(async () => {
    found.current ??= await library.preview(view.id);
    return found.current;
  }, [library.revision.value]);
  const { query, examples, sketch } = route.value;
  const explained = useAnswer(
    async () => (isSearch(route.value) ? library.ask("explain", { id: view.id, query, examples, sketch }) : undefined),
    [view, query, examples, sketch],
  ).value;
  useEffect(() => setChosen(undefined), [view.edits?.length, panel.value]);

  const why = explained && "text" in explained ? explained : undefined;
  const selected = editor.selected.value;
  const clause = selected.length > 0 ? undefined : (chosen ?? (panel.value === "Scenes" ? undefined : why));
  const lit = clause && tool.value === "select" ? (clause.regions ?? []) : selected;
  function light(clause: Clause) {
    editor.deselect();
    setChosen(clause);
  }

  return (
    <>
      <Stage {...{ view, editor, pen, camera, lit }} preview={preview.value} />
      {!library.readOnly && <Prompt editor={editor} pen={pen} />}
      <Side
        {...{ view, editor, why, clause, shortcuts }}
        reduced={("value" in preview || "error" in preview) && !preview.value}
        onLight={light}
      />
    </>
  );
}
