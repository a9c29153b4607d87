import { useState } from "preact/hooks";
import { Alert } from "../views/Alert.tsx";
import { useAction, useAnswer } from "../views/hooks.ts";
import { counted } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import { type Choice, compare, download, type Outcome, readLinks } from "./compare.ts";
import { HeatMap } from "./HeatMap.tsx";
import { LinkCard } from "./LinkCard.tsx";
import { Overlap } from "./Overlap.tsx";
import { type Link, type Options, pairOf } from "./protocol.ts";
import { FilePicker, Setup } from "./Setup.tsx";
import "./matching.css";

const linksAtATime = 40;

/** Proposes links between vocabularies, and keeps the user's word on each. */
export function MatchPage() {
  const { library } = useWorkspace();
  const { run, error } = useAction();
  const kept = useAnswer(() => library.ask("links", {}), [library.revision.value]);
  const [outcome, setOutcome] = useState<Outcome>();
  const [busy, setBusy] = useState(false);
  const [tableShown, setTableShown] = useState(0);
  /** Links that were picked in the heat map, or read from a file. */
  const [added, setAdded] = useState<Link[]>([]);
  const [room, setRoom] = useState(linksAtATime);

  const decided = kept.value ?? [];
  const verdicts = new Map(decided.map((link) => [pairOf(link), link.verdict]));
  const vocabularies = outcome?.report.vocabularies ?? [];
  const table = outcome?.report.tables[tableShown];
  const [from, to] = table ? [vocabularies[table.from], vocabularies[table.to]] : [];
  const distinct = new Map([...added, ...(table?.links ?? []), ...decided].map((link) => [pairOf(link), link]));
  const links = Array.from(distinct, ([pair, link]) => ({ ...link, verdict: verdicts.get(pair) }));
  const decide = (links: Link[]) => library.edit("decide", { links });

  async function match(choices: Choice[], options: Options) {
    setBusy(true);
    await run(async () => setOutcome(await compare(library, choices, options)));
    setTableShown(0);
    setBusy(false);
  }

  async function read([file]: File[]) {
    if (!file) return;
    const found = await readLinks(file);
    await decide(found.filter(({ verdict }) => verdict));
    setAdded(found);
  }

  const saver = (title: string, ...request: Parameters<typeof download>) => (
    <button type="button" class="button" onClick={() => run(() => download(...request))}>
      {title}
    </button>
  );

  return (
    <div class="matching">
      <h2>Match vocabularies</h2>
      <p class="soft">
        Descry pairs words whose photos look alike. Once you accept a link, each word also finds the other's photos.
      </p>
      <Setup busy={busy} onMatch={match} />
      <Alert cause={error || kept.error} />
      {outcome?.listings.map(
        ({ source, missing }) =>
          missing > 0 && (
            <p key={source.name} class="panel note">
              {source.name} labels {counted(missing, "photo")} that the library lacks, or has several of by that name.
            </p>
          ),
      )}
      {outcome && outcome.report.tables.length > 1 && (
        <div class="row">
          {outcome.report.tables.map(({ from, to }, i) => (
            <button
              key={`${from} ${to}`}
              type="button"
              class="chip toggle"
              aria-pressed={i === tableShown}
              onClick={() => setTableShown(i)}
            >
              {vocabularies[from]?.name} and {vocabularies[to]?.name}
            </button>
          ))}
        </div>
      )}
      {outcome && table && from && to && (
        <div class="pictures">
          <HeatMap {...{ table, from, to, verdicts }} onPick={(link) => setAdded([link, ...added])} />
          <Overlap report={outcome.report} />
        </div>
      )}
      <div class="row">
        <h3 class="grow">{counted(links.length, "link")}</h3>
        <FilePicker title="Open an alignment" accept=".rdf,.xml,.tsv" onPick={(files) => run(() => read(files))} />
        {links.length > 0 && saver("Save as RDF", "write", { links, syntax: "rdf" }, "links.rdf")}
        {links.length > 0 && saver("Save as SSSOM", "write", { links, syntax: "sssom" }, "links.sssom.tsv")}
        {outcome && saver("Merged ontology", "merge", { links: decided }, "merged.ttl")}
        {outcome && saver("Minimal ontology", "merge", { links: decided, minimal: true }, "minimal.ttl")}
      </div>
      <ul class="cards" aria-label="Links">
        {links.slice(0, room).map((link) => (
          <LinkCard key={pairOf(link)} {...{ link, vocabularies }} onDecide={(judged) => run(() => decide([judged]))} />
        ))}
      </ul>
      {links.length > room && (
        <button type="button" class="button" onClick={() => setRoom(room + linksAtATime)}>
          Show more
        </button>
      )}
    </div>
  );
}
