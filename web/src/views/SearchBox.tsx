import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Span, Token } from "../engine/protocol.ts";
import { go, isSearch, route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { useAnswer } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { splitAt } from "./text.ts";

const shownOptions = 7;

/** Where the last search found its query malformed. */
export const fault = signal<(Span & { query: string }) | undefined>(undefined);

/** The query, with completions of the word being typed. onCompleting says whether any are on show. */
export function SearchBox({ onCompleting }: { onCompleting: (completing: boolean) => void }) {
  const { library } = useWorkspace();
  const { query } = route.value;
  const input = useRef<HTMLInputElement>(null);
  /** In code points, and undefined while no completions are wanted. */
  const [cursor, setCursor] = useState<number>();
  const [chosen, setChosen] = useState(-1);

  const mirror = useRef<HTMLDivElement>(null);
  const followScroll = () => mirror.current?.scrollTo(input.current?.scrollLeft ?? 0, 0);
  useLayoutEffect(followScroll);

  const { value: offer } = useAnswer(async () => {
    if (!query) return undefined;
    const { completion, tokens } = await library.ask("complete", { query, cursor: cursor ?? 0 });
    const [before, typed, after] = splitAt(query, completion);
    const options = (completion.options ?? []).slice(0, shownOptions);
    // A list over a finished word would only hide its results.
    const unfinished =
      cursor !== undefined && typed !== "" && !options.some((option) => option.text === typed.toLowerCase());
    return { query, tokens, before, after, options: unfinished ? options : [] };
  }, [query, cursor]);
  const options = cursor === undefined ? [] : (offer?.options ?? []);
  const open = options.length > 0;
  const waiting = cursor !== undefined && query !== "" && offer?.query !== query;
  useLayoutEffect(() => onCompleting(open || waiting), [open, waiting, onCompleting]);

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent) {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea, select") || route.value.photo)
        return;
      event.preventDefault();
      input.current?.select();
    }
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);

  function accept(index: number) {
    const option = options[index];
    setCursor(undefined);
    if (!offer || !option || !input.current) return;
    const start = `${offer.before}${option.text} `;
    input.current.value = start + offer.after.trimStart();
    input.current.setSelectionRange(start.length, start.length);
    go({ query: input.current.value });
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (!open) {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      document.querySelector<HTMLElement>(".tile > button")?.focus();
    } else if (event.key === "ArrowDown") setChosen((chosen + 1) % options.length);
    else if (event.key === "ArrowUp") setChosen((chosen < 1 ? options.length : chosen) - 1);
    else if (event.key === "Enter") accept(chosen);
    else if (event.key === "Tab" && !event.shiftKey && !waiting) accept(Math.max(chosen, 0));
    else if (event.key === "Escape") setCursor(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <search class="search">
      <Icon name="search" />
      <div class="typed">
        <div ref={mirror} class="mirror" aria-hidden="true">
          <Highlighted query={query} read={offer} fault={fault.value?.query === query ? fault.value : undefined} />
        </div>
        <input
          ref={input}
          role="combobox"
          aria-label="Search photos"
          aria-autocomplete="list"
          aria-invalid={fault.value?.query === query}
          aria-expanded={open}
          aria-controls={open ? "completions" : undefined}
          aria-activedescendant={open && chosen >= 0 ? `completion-${chosen}` : undefined}
          placeholder="Try: sky above water, no people"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="search"
          value={query}
          onInput={({ currentTarget: { value, selectionStart } }) => {
            go({ query: value, page: "", folder: "", month: "" });
            setCursor(Array.from(value.slice(0, selectionStart ?? undefined)).length);
            setChosen(-1);
          }}
          onKeyDown={onKeyDown}
          onScroll={followScroll}
          onBlur={() => setCursor(undefined)}
        />
      </div>
      {isSearch(route.value) && (
        <button
          type="button"
          class="button bare"
          aria-label="Clear the search"
          onClick={() => {
            go({ query: "", examples: [], sketch: [] });
            input.current?.focus();
          }}
        >
          <Icon name="cross" />
        </button>
      )}
      {open && (
        <div class="completions" id="completions" role="listbox" aria-label="Completions">
          {options.map((option, i) => (
            <button
              key={option.text}
              id={`completion-${i}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={i === chosen}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => accept(i)}
            >
              {option.text} <span class="soft">{option.class}</span>
            </button>
          ))}
        </div>
      )}
    </search>
  );
}

interface HighlightedProps {
  query: string;
  /** The engine's last reading, which may be of an earlier text. It colours only what the two begin with. */
  read: { query: string; tokens: Token[] } | undefined;
  fault: Span | undefined;
}

/** The query in the colours of its words' classes. It lies under the field, whose own text is clear. */
function Highlighted({ query, read, fault }: HighlightedProps) {
  const [points, earlier] = [Array.from(query), Array.from(read?.query ?? "")];
  const differs = points.findIndex((point, i) => point !== earlier[i]);
  const classes = points.map(() => "");
  for (const { start, length, class: name } of read?.tokens ?? []) {
    if (differs < 0 || start + length <= differs) classes.fill(`word-${name}`, start, start + length);
  }
  if (fault) classes.fill("word-fault", fault.start, fault.start + fault.length);
  const starts = classes.flatMap((name, i) => (name === classes[i - 1] ? [] : i));
  return (
    <>
      {starts.map((start, i) => (
        <span key={start} class={classes[start]}>
          {points.slice(start, starts[i + 1]).join("")}
        </span>
      ))}
    </>
  );
}
