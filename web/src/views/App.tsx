import { useEffect, useState } from "preact/hooks";
import { PluginStatus } from "../plugins/PluginStatus.tsx";
import { home, route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { AddButtons, DropAnywhere } from "./AddPhotos.tsx";
import { Alert } from "./Alert.tsx";
import { Gallery } from "./Gallery.tsx";
import { useAnswer } from "./hooks.ts";
import { LessonPanel } from "./LessonPanel.tsx";
import { Link } from "./Link.tsx";
import { Navigation } from "./Navigation.tsx";
import { type Page, pages } from "./pages.ts";
import { SearchBox } from "./SearchBox.tsx";
import { Status } from "./Status.tsx";
import { ThemeButton } from "./ThemeButton.tsx";
import { Welcome } from "./Welcome.tsx";

export function App() {
  const workspace = useWorkspace();
  const { library, intake, progress, title = "Descry" } = workspace;
  const [completing, setCompleting] = useState(false);
  const page = pages.find(({ id, when }) => id === route.value.page && (when?.(workspace) ?? true));
  const size = useAnswer(async () => intake && library.ask("list", { offset: 0, limit: 0 }), [library.revision.value]);
  // The engine takes a moment to load, and a first visit should not wait for it.
  const hasPhotos = size.value ? size.value.total > 0 : library.mayHoldPhotos;
  const welcoming = intake && !page && !hasPhotos && progress.value.total === 0;
  useEffect(() => {
    document.title = page ? `${page.title} – ${title}` : title;
  }, [page]);

  return (
    <div class={welcoming ? "app" : "app furnished"}>
      <header class="header">
        <h1 class="brand">
          <Link to={home}>
            <img src="icon.svg" alt="" width={28} height={28} />
            <span>{title}</span>
          </Link>
        </h1>
        {!welcoming && <SearchBox onCompleting={setCompleting} />}
        <div class="row">
          <ThemeButton />
          {!welcoming && <AddButtons compact />}
        </div>
      </header>
      {!welcoming && <Navigation />}
      <main>
        <Status />
        <PluginStatus />
        {page ? (
          <LoadedPage key={page.id} page={page} />
        ) : size.error ? (
          <Alert cause={size.error} />
        ) : welcoming ? (
          <Welcome />
        ) : (
          <Gallery total={size.value?.total} completing={completing} />
        )}
        {!route.value.photo && <LessonPanel />}
      </main>
      {intake && <DropAnywhere />}
    </div>
  );
}

function LoadedPage({ page }: { page: Page }) {
  const { value: Loaded, error } = useAnswer(page.load, []);
  useEffect(() => scrollTo(0, 0), []);
  return Loaded ? <Loaded /> : <Alert cause={error && `this view could not be loaded: reload the page (${error})`} />;
}
