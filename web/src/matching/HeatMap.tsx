import { conceptName } from "../views/text.ts";
import { type Link, pairOf, type Table, type Vocabulary } from "./protocol.ts";

/** More than this many concepts a side cannot be read, so the commonest are shown. */
const mostShown = 60;

const marks = { accepted: "✓", rejected: "✕" };

function commonest({ concepts }: Vocabulary) {
  const placed = concepts.map((concept, place) => ({ ...concept, place }));
  return placed
    .sort((a, b) => b.photos - a.photos)
    .slice(0, mostShown)
    .sort((a, b) => a.place - b.place);
}

interface Props {
  table: Table;
  from: Vocabulary;
  to: Vocabulary;
  verdicts: Map<string, Link["verdict"]>;
  onPick(link: Link): void;
}

/** How alike each pair of concepts is. Any cell can be picked, to link a pair that was not proposed. */
export function HeatMap({ table, from, to, verdicts, onPick }: Props) {
  const [rows, columns] = [commonest(from), commonest(to)];
  const proposed = new Set(table.links.map(pairOf));
  const cut = Math.max(from.concepts.length, to.concepts.length) > mostShown;
  return (
    <section class="heat" aria-label="Heat map">
      <p class="soft">
        Down: {from.name}. Across: {to.name}. {cut && `Only the commonest ${mostShown} are shown. `}A stronger colour is
        more alike, and proposed links are ringed.
      </p>
      <table>
        <thead>
          <tr>
            <td />
            {columns.map(({ name }) => (
              <th key={name} scope="col">
                <span>{conceptName(name)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row">{conceptName(row.name)}</th>
              {columns.map((column) => {
                const confidence = Math.min(Math.max(table.similarity[row.place]?.[column.place] ?? 0, 0), 1);
                const [first, second] = [
                  { source: from.name, name: row.name },
                  { source: to.name, name: column.name },
                ];
                const link = { from: first, to: second, relation: "=", confidence };
                const verdict = verdicts.get(pairOf(link));
                const title = `${row.name} and ${column.name}: ${confidence.toFixed(2)} ${verdict ?? ""}`.trim();
                return (
                  <td key={column.name}>
                    <button
                      type="button"
                      class={proposed.has(pairOf(link)) ? "proposed" : undefined}
                      style={{ "--heat": `${confidence * 100}%` }}
                      title={title}
                      aria-label={title}
                      onClick={() => onPick(link)}
                    >
                      {verdict && <span class="mark">{marks[verdict]}</span>}
                    </button>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
