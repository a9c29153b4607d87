import type { Example } from "../engine/protocol.ts";
import { go, route } from "../route.ts";

interface Props {
  examples: Example[];
  /** What the examples are, for those who hear the page. */
  what: string;
  onDone?: () => void;
}

const same = (a: Example, b: Example) => a.id === b.id && String(a.regions) === String(b.regions);

/** Adds examples to the search, for or against. */
export function LikeButtons({ examples, what, onDone }: Props) {
  function search(weight: number) {
    const others = route.value.examples.filter((held) => !examples.some((example) => same(example, held)));
    go({ page: "", photo: "", examples: [...others, ...examples.map((example) => ({ ...example, weight }))] });
    onDone?.();
  }
  return (
    <div class="row">
      <button type="button" class="chip" onClick={() => search(1)}>
        More like {what}
      </button>
      <button type="button" class="chip" aria-label={`Less like ${what}`} onClick={() => search(-1)}>
        Less like {what === "these" ? "these" : "this"}
      </button>
    </div>
  );
}
