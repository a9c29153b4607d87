import { mark } from "../views/lesson.ts";
import type { Camera } from "./camera.ts";
import type { Editor } from "./editor.ts";
import { type Pen, scaleBrush, type Tool, tools } from "./pen.ts";
import { layers } from "./RegionLayer.tsx";
import { rivalsOf } from "./Rivals.tsx";
import { focusOn, type Shortcut } from "./shortcuts.ts";
import { flip } from "./Toolbar.tsx";

export function lookingKeys(editor: Editor, camera: Camera): Shortcut[] {
  const stride = (key: string, less: string, more: string) => 80 * (+key.endsWith(less) - +key.endsWith(more));
  return [
    { keys: ["↑", "↓"], does: "Previous or next region", run: (key) => editor.step(key === "↓" ? 1 : -1) },
    { keys: ["+", "-"], does: "Zoom", run: (key) => camera.zoomBy(key === "+" ? 1.5 : 1 / 1.5) },
    { keys: ["0"], does: "Fit the photo", run: () => camera.fit() },
    {
      keys: ["Shift ←", "Shift →", "Shift ↑", "Shift ↓"],
      does: "Pan",
      run: (key) => camera.pan(stride(key, "←", "→"), stride(key, "↑", "↓")),
    },
    { keys: ["H"], does: "Show or hide regions", run: () => flip(layers.regions) },
    { keys: ["G"], does: "Show or hide boxes", run: () => flip(layers.boxes) },
  ];
}

export function editingKeys(editor: Editor, pen: Pen): Shortcut[] {
  function chooseRival(key: string) {
    const rival = editor.region && rivalsOf(editor.region)[Number(key) - 1];
    return rival && editor.label("relabel", rival.concept);
  }
  function merge() {
    if (editor.selected.value.length > 1) void editor.reshape({ action: "merge" });
    else if (editor.region) flip(editor.gathering);
  }
  function markExample() {
    const { id, region } = editor;
    if (region && editor.view.value?.recogniser === "deep") mark({ id, region: region.id, shows: true });
  }
  const take = (name: Tool): Shortcut => ({
    keys: [tools[name].key.toUpperCase()],
    does: tools[name].title,
    run() {
      pen.take(name);
      focusOn(".surface");
    },
  });
  return [
    { keys: ["C"], does: "Confirm", run: () => editor.label("confirm") },
    { keys: ["X", "Delete"], does: "Reject", run: () => editor.label("reject") },
    {
      keys: ["L"],
      does: "Type a label",
      run: () => focusOn(pen.ready || !editor.region ? ".prompt .field" : ".region-editor .field"),
    },
    { keys: ["1", "2", "3"], does: "Relabel as a suggestion", run: chooseRival },
    { keys: ["M"], does: "Choose more regions, then merge", run: merge },
    { keys: ["T"], does: "Mark as an example to teach", run: markExample },
    ...(Object.keys(tools) as Tool[]).map(take),
    { keys: ["[", "]"], does: "Smaller or larger brush", run: (key) => scaleBrush(key === "]" ? 1.3 : 1 / 1.3) },
    { keys: ["Backspace"], does: "Take back a corner or stroke", run: () => pen.retract() },
    { keys: ["Ctrl Z"], does: "Undo", run: () => (pen.draft.value.length > 0 ? pen.retract() : editor.undo()) },
    { keys: ["Ctrl Shift Z", "Ctrl Y"], does: "Redo", run: () => editor.redo() },
  ];
}
