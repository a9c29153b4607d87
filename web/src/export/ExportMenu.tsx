import { useState } from "preact/hooks";
import { photosById } from "../library/library.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction } from "../views/hooks.ts";
import { Menu } from "../views/Menu.tsx";
import { counted } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { saveFile } from "./save.ts";

/** choose gives all that is to be exported, which may be more than the grid has fetched. */
export function ExportMenu({ choose }: { choose(): Promise<{ id: string; score?: number }[]> }) {
  const { library } = useWorkspace();
  const action = useAction();
  const [note, setNote] = useState("");

  async function save(kind: "zip" | "csv" | "jsonl") {
    setNote("Gathering…");
    const [formats, chosen] = await Promise.all([import("./formats.ts"), choose()]);
    const summaries = await photosById(
      library,
      chosen.map(({ id }) => id),
    );
    const photos = chosen.flatMap(({ id, score }) => {
      const summary = summaries.get(id);
      return summary ? { ...summary, score } : [];
    });
    const all = counted(photos.length, "photo");
    if (kind === "zip") {
      const { zip, reduced } = await formats.asZip(library, photos, (done) => setNote(`Packed ${done} of ${all}`));
      saveFile(zip, "descry-photos.zip");
      setNote(`Saved ${all}${reduced ? `, ${reduced} of them reduced: the original is not at hand` : ""}.`);
    } else {
      saveFile(kind === "csv" ? formats.asCSV(photos) : formats.asJSONLines(photos), `descry-photos.${kind}`);
      setNote(`Saved a list of ${all}.`);
    }
  }

  const choices = { zip: "The photos, as a ZIP file", csv: "A list, as CSV", jsonl: "A list, as JSON Lines" } as const;
  return (
    <Menu icon="download" label="Export">
      {(["zip", "csv", "jsonl"] as const).map((kind) => (
        <button key={kind} type="button" class="item" onClick={() => action.run(() => save(kind))}>
          {choices[kind]}
        </button>
      ))}
      <p class="soft" role="status">
        {!action.error && note}
      </p>
      <Alert cause={action.error} />
    </Menu>
  );
}
