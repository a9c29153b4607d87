import { IconButton } from "../editor/IconButton.tsx";
import type { Done } from "../editor/Receipt.tsx";
import { reviewed } from "../editor/ReviewPage.tsx";
import { WordField } from "../editor/WordField.tsx";
import { Thumbnail } from "../grid/Thumbnail.tsx";
import { go, home } from "../route.ts";
import { Alert } from "../views/Alert.tsx";
import { useAction, useAnswer } from "../views/hooks.ts";
import { conceptName, counted } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import type { Taxon } from "./protocol.ts";

interface Props {
  taxon: Taxon;
  onChoose: (concept: string) => void;
  onDone: (done: Done) => void;
}

/** One concept: what it means, a few of its photos, and its renaming. */
export function TaxonPanel({ taxon, onChoose, onDone }: Props) {
  const { library } = useWorkspace();
  const { concept, name, photos, parents, words, definition, own, taught, mergedInto } = taxon;
  const action = useAction();
  const query = `"${name}"`;
  const found = useAnswer(() => library.ask("search", { query, limit: 6 }), [concept, photos]).value;

  const rename = (to: string) =>
    action.run(async () => {
      const change = await library.edit("rename", { from: concept, to });
      onDone({ reversal: change.reversal, message: `“${name}” is now “${conceptName(change.concept ?? to)}”.` });
      onChoose(change.concept ?? "");
    });
  const forget = (message: string) =>
    action.run(async () => onDone({ message, reversal: (await library.edit("forget", { word: concept })).reversal }));
  function review() {
    reviewed.value = name;
    go({ page: "review" });
  }

  return (
    <>
      <header class="row">
        <h3>{name}</h3>
        <IconButton icon="cross" label="Close" onClick={() => onChoose("")} />
      </header>
      <p class="soft">
        {definition ? `Stands for: ${definition}.` : `In ${counted(photos, "photo")}.`}
        {parents.length > 0 && ` A kind of ${parents.map(conceptName).join(" and of ")}.`}
        {words && ` Also called ${words.join(", ")}.`}
        {taught && " You taught it by examples."}
        {mergedInto && ` Merged into ${conceptName(mergedInto)}.`}
      </p>
      <div class="samples">
        {found &&
          "hits" in found &&
          found.hits.map(({ id }) => (
            <span key={id}>
              <Thumbnail id={id} alt="" />
            </span>
          ))}
      </div>
      <div class="row">
        <button type="button" class="button primary" onClick={() => go({ ...home, query: name })}>
          Show photos
        </button>
        {!library.readOnly && !definition && !mergedInto && taxon.kind !== "scene" && (
          <button type="button" class="button" onClick={review}>
            Review
          </button>
        )}
        {!library.readOnly && mergedInto && (
          <button type="button" class="button" onClick={() => forget(`“${name}” is a label of its own again.`)}>
            Unmerge
          </button>
        )}
        {!library.readOnly && (taught || (own && definition)) && (
          <button type="button" class="button" onClick={() => forget(`Forgot “${name}”.`)}>
            Forget
          </button>
        )}
      </div>
      {!library.readOnly && !mergedInto && (
        <>
          <WordField label={own ? "A new name" : "Merge into"} action={own ? "Rename" : "Merge"} onWord={rename} />
          <p class="soft">
            {own ? "If the name is in use, the two labels become one." : "A merge holds for photos added later too."}
          </p>
        </>
      )}
      <Alert cause={action.error} />
    </>
  );
}
