import { useState } from "preact/hooks";
import { route } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { AddButtons, DropAnywhere } from "./AddPhotos.tsx";
import { Alert } from "./Alert.tsx";
import { Gallery } from "./Gallery.tsx";
import { useAnswer } from "./hooks.ts";
import { LessonPanel } from "./LessonPanel.tsx";
import { SearchBox } from "./SearchBox.tsx";
import { Status } from "./Status.tsx";
import { Welcome } from "./Welcome.tsx";

export function App() {
  const { library, intake, progress } = useWorkspace();
  const [completing, setCompleting] = useState(false);
  const size = useAnswer(() => library.ask("list", { offset: 0, limit: 0 }), [library.revision.value]);
  // The engine takes a moment to load, and a first visit should not wait for it.
  const hasPhotos = size.value ? size.value.total > 0 : library.mayHoldPhotos;
  const welcoming = intake && !hasPhotos && progress.value.total === 0;

  return (
    <>
      <header class="header">
        <h1 class="brand">
          <img src="icon.svg" alt="" width={28} height={28} />
          Descry
        </h1>
        {!welcoming && <SearchBox onCompleting={setCompleting} />}
        {intake && !welcoming && <AddButtons intake={intake} compact />}
      </header>
      <main>
        <Status />
        {size.error ? (
          <Alert cause={size.error} />
        ) : welcoming ? (
          <Welcome intake={intake} />
        ) : (
          <Gallery total={size.value?.total} completing={completing} />
        )}
        {!route.value.photo && <LessonPanel />}
      </main>
      {intake && <DropAnywhere intake={intake} />}
    </>
  );
}
