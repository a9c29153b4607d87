import type { Region, View } from "../engine/protocol.ts";
import { Icon } from "../views/Icon.tsx";
import { conceptName, percent } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import type { Mention, Passage } from "./protocol.ts";
import "./passages.css";

const places: Record<Passage["source"], string> = {
  caption: "Caption",
  alt: "Alt text",
  figcaption: "Caption",
  title: "Title",
  name: "File name",
  block: "Nearby text",
};

const nameOf = ({ concept, word }: Mention) => conceptName(word ?? concept);

function Origin({ mention }: { mention: Mention | undefined }) {
  const origin = mention ? { text: "text", both: "pixels and text" }[mention.origin] : "pixels";
  return (
    <small class="origin soft">{mention?.replaces ? `${origin}, was ${conceptName(mention.replaces)}` : origin}</small>
  );
}

/** A region's name, in the text's narrower word if it has one. Where the photo has text, it says what the name rests on. */
export function RegionName({ view, region }: { view: View; region: Region }) {
  const [best] = region.labels;
  if (!best) return <span class="name soft">unnamed</span>;
  const mention = view.mentions?.find((mention) => mention.region === region.id);
  return (
    <span class="name">
      {mention ? nameOf(mention) : conceptName(best.concept)}
      {view.passages && best.score < 1 && <Origin mention={mention} />}
    </span>
  );
}

/** What is written about a photo, each passage with the labels that it gave. */
export function Passages({ view, onReject }: { view: View; onReject: (concept: string) => void }) {
  const { readOnly } = useWorkspace().library;
  if (!view.passages) return null;
  return (
    <section>
      <h3>Text about this photo</h3>
      {view.passages.map(({ source, text, from }, i) => (
        <figure key={`${from} ${source} ${text}`} class="passage">
          <figcaption class="soft">
            {places[source]}
            {from && ` in ${from.split(/[/\\]/).at(-1)}`}
          </figcaption>
          <blockquote dir="auto">{text}</blockquote>
          <ul class="row photo-labels">
            {view.mentions
              ?.filter(({ passage, region }) => passage === i && !region)
              .map((mention) => (
                <li key={nameOf(mention)}>
                  {nameOf(mention)}
                  <span class="score">{percent(mention.score)}</span>
                  <Origin mention={mention} />
                  {!readOnly && (
                    <button
                      type="button"
                      aria-label={`The text is wrong about ${nameOf(mention)}`}
                      onClick={() => onReject(mention.concept)}
                    >
                      <Icon name="cross" />
                    </button>
                  )}
                </li>
              ))}
          </ul>
        </figure>
      ))}
    </section>
  );
}
