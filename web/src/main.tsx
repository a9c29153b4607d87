import { render } from "preact";
import { messageOf } from "./errors.ts";
import { App } from "./views/App.tsx";
import { openWorkspace, WorkspaceContext } from "./workspace.ts";
import "./styles/index.css";

const page = await openWorkspace().then(
  (workspace) => (
    <WorkspaceContext.Provider value={workspace}>
      <App />
    </WorkspaceContext.Provider>
  ),
  (thrown) => (
    <main>
      <p class="panel bad" role="alert">
        Descry cannot start: {messageOf(thrown)}.
      </p>
    </main>
  ),
);
render(page, document.getElementById("app") as HTMLElement);
