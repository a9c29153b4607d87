import { go } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { useAction } from "./hooks.ts";
import { marks } from "./lesson.ts";
import { conceptName, counted } from "./text.ts";

const targets = (shows: boolean) =>
  marks.value.filter((mark) => mark.shows === shows).map(({ id, region }) => ({ id, regions: [region] }));

/** Names the marked regions as a concept, and then searches for it. */
export function LessonPanel() {
  const { library } = useWorkspace();
  const action = useAction();
  if (marks.value.length === 0) return null;
  const [examples, counterExamples] = [targets(true), targets(false)];

  async function teach(concept: string) {
    const change = await library.edit("teach", { concept, examples, counterExamples });
    marks.value = [];
    go({ query: conceptName(change.concept ?? concept), photo: "" });
  }

  return (
    <form
      class="panel lesson"
      aria-label="Teach a new word"
      onSubmit={(event) => {
        event.preventDefault();
        const word = String(new FormData(event.currentTarget).get("word")).trim();
        void action.run(() => teach(word));
      }}
    >
      <p>
        <strong>
          {counted(examples.length, "example")}
          {counterExamples.length > 0 && `, ${counted(counterExamples.length, "counter-example")}`}.
        </strong>{" "}
        <span class="soft">About five, from different photos, work best.</span>
      </p>
      <div class="row">
        <input
          class="field"
          name="word"
          aria-label="The new word"
          placeholder="The new word"
          required
          autocomplete="off"
        />
        <button type="submit" class="button primary">
          Teach
        </button>
        <button
          type="button"
          class="button"
          onClick={() => {
            marks.value = [];
          }}
        >
          Cancel
        </button>
      </div>
      <Alert cause={action.error} />
    </form>
  );
}
