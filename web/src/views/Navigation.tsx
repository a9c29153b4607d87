import { home, route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Icon } from "./Icon.tsx";
import { Link } from "./Link.tsx";
import { pages } from "./pages.ts";
import { SavedSearches } from "./SavedSearches.tsx";

/** A column beside the photos, or on a phone a bar below them. */
export function Navigation() {
  const workspace = useWorkspace();
  const offered = pages.filter((page) => page.when?.(workspace) ?? true);
  function showLibrary() {
    if (workspace.intake) workspace.intake.shown.value = false;
  }
  return (
    <nav class="navigation" aria-label="Views">
      <ul class="views">
        {[{ id: "", title: "Photos", icon: "photos" } as const, ...offered].map(({ id, title, icon }) => (
          <li key={id}>
            <Link to={{ ...home, page: id }} current={route.value.page === id} onFollow={showLibrary}>
              <Icon name={icon} />
              <span>{title}</span>
            </Link>
          </li>
        ))}
      </ul>
      <SavedSearches />
    </nav>
  );
}
