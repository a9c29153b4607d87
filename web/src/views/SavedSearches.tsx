import type { SavedSearch, Search } from "../engine/protocol.ts";
import { home, type Route, route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Alert } from "./Alert.tsx";
import { useAction, useAnswer } from "./hooks.ts";
import { Icon } from "./Icon.tsx";
import { Link } from "./Link.tsx";
import { Menu } from "./Menu.tsx";

function useSavedSearches(): SavedSearch[] {
  const { library } = useWorkspace();
  const ask = async () => (library.readOnly ? [] : library.ask("searches", {}));
  return useAnswer(ask, [library.revision.value]).value ?? [];
}

const routeOf = ({ query, examples = [], sketch = [] }: Search): Route => ({ ...home, query, examples, sketch });

const same = (a: Search, b: Search) =>
  JSON.stringify(routeOf({ ...a, query: a.query.trim() })) === JSON.stringify(routeOf({ ...b, query: b.query.trim() }));

export function SavedSearches() {
  const searches = useSavedSearches();
  if (searches.length === 0) return null;
  return (
    <section class="saved">
      <h2>Saved searches</h2>
      <ul>
        {searches.map((saved) => (
          <li key={saved.name}>
            <Link to={routeOf(saved)} current={!route.value.page && same(saved, route.value)}>
              <Icon name="bookmark" />
              <span>{saved.name}</span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function SaveSearch({ search }: { search: Search }) {
  const { library } = useWorkspace();
  const action = useAction();
  const saved = useSavedSearches().find((other) => same(other, search));
  if (saved) {
    return (
      <button
        type="button"
        class="button toggle"
        aria-pressed="true"
        title={action.error || `Saved as “${saved.name}”. Press to forget it.`}
        onClick={() => action.run(() => library.edit("forgetSearch", { name: saved.name }))}
      >
        <Icon name="bookmark" />
        <span class="wide-only">Saved</span>
      </button>
    );
  }
  function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget as HTMLFormElement).get("name"));
    void action.run(() => library.edit("saveSearch", { ...search, name }));
  }
  return (
    <Menu icon="bookmark" label="Save search">
      <form key={search.query} class="row" onSubmit={onSubmit}>
        <input
          class="field"
          name="name"
          aria-label="Its name"
          defaultValue={search.query.trim()}
          required
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <button type="submit" class="button primary">
          Save
        </button>
      </form>
      <Alert cause={action.error} />
    </Menu>
  );
}
