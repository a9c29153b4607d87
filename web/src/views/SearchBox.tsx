import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { go, route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { useAnswer } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { splitAt } from "./text.ts";

const shownOptions = 7;

/** The query, with completions of the word being typed. onCompleting says whether any are on show. */
export function SearchBox({ onCompleting }: { onCompleting: (completing: boolean) => void }) {
  const { library } = useWorkspace();
  const { query } = route.value;
  const input = useRef<HTMLInputElement>(null);
  /** In code points, and undefined while no completions are wanted. */
  const [cursor, setCursor] = useState<number>();
  const [chosen, setChosen] = useState(-1);

  const { value: offer } = useAnswer(async () => {
    if (cursor === undefined) return undefined;
    const { completion } = await library.ask("complete", { query, cursor });
    const [before, typed, after] = splitAt(query, completion);
    const options = (completion.options ?? []).slice(0, shownOptions);
    // A list over a finished word would only hide its results.
    const unfinished = typed !== "" && !options.some((option) => option.text === typed.toLowerCase());
    return { query, before, after, options: unfinished ? options : [] };
  }, [query, cursor]);
  const options = cursor === undefined ? [] : (offer?.options ?? []);
  const open = options.length > 0;
  const waiting = cursor !== undefined && offer?.query !== query;
  useLayoutEffect(() => onCompleting(open || waiting), [open, waiting, onCompleting]);

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent) {
      if (event.key !== "/" || event.target instanceof HTMLInputElement || route.value.photo) return;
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
    if (!open || event.isComposing) return;
    if (event.key === "ArrowDown") setChosen((chosen + 1) % options.length);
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
      <input
        ref={input}
        role="combobox"
        aria-label="Search photos"
        aria-autocomplete="list"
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
          go({ query: value });
          setCursor(Array.from(value.slice(0, selectionStart ?? undefined)).length);
          setChosen(-1);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => setCursor(undefined)}
      />
      {query && (
        <button
          type="button"
          class="button bare"
          aria-label="Clear the search"
          onClick={() => {
            go({ query: "" });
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
