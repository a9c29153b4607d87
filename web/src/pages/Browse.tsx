import { useEffect, useRef, useState } from "preact/hooks";
import type { Group } from "../engine/protocol.ts";
import { Thumbnail } from "../grid/Thumbnail.tsx";
import { home, type Route } from "../route.ts";
import { Alert } from "../views/Alert.tsx";
import { useAnswer } from "../views/hooks.ts";
import { Link } from "../views/Link.tsx";
import { SavedSearches } from "../views/SavedSearches.tsx";
import { counted, fileName, monthName } from "../views/text.ts";
import { useWorkspace } from "../workspace.ts";
import "./browse.css";

/** The library's folders and months, each with a cover. */
export function Browse() {
  const { library } = useWorkspace();
  const { value, error } = useAnswer(() => library.ask("browse", {}), [library.revision.value]);
  if (!value) return <Alert cause={error} />;
  const { folders, months, ids } = value;
  const years = Map.groupBy(months, ({ key }) => key.split("-")[0] ?? "");
  return (
    <div class="browse">
      <SavedSearches />
      {ids.length === 0 && <p class="nothing soft">Folders and dates appear here once there are photos.</p>}
      {folders.length > 0 && (
        <section>
          <h2>Folders</h2>
          <ul class="covers">
            {folders.map((group) => (
              <Cover key={group.key} group={group} title={fileName(group.key)} to={{ ...home, folder: group.key }} />
            ))}
          </ul>
        </section>
      )}
      {months.length > 0 && (
        <section>
          <h2>Dates</h2>
          <div class="years">
            {Array.from(years, ([year, groups]) => (
              <section key={year}>
                <h3>
                  <Link to={{ ...home, month: year }}>{monthName(year)}</Link>
                </h3>
                <ul class="covers small">
                  {groups.map((group) => (
                    <Cover
                      key={group.key}
                      group={group}
                      title={monthName(group.key).replace(` ${year}`, "")}
                      to={{ ...home, month: group.key }}
                    />
                  ))}
                </ul>
              </section>
            ))}
          </div>
        </section>
      )}
    </div>
  );
}

function Cover({ group, title, to }: { group: Group; title: string; to: Route }) {
  const element = useRef<HTMLLIElement>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => setNear(Boolean(seen.at(-1)?.isIntersecting)), {
      rootMargin: "400px",
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return (
    <li ref={element}>
      <Link to={to}>
        <span class="picture">{near && <Thumbnail id={group.cover} alt="" />}</span>
        <strong class="clipped">{title}</strong>
        <span class="soft">{counted(group.photos, "photo")}</span>
      </Link>
    </li>
  );
}
