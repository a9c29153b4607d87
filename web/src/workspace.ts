import type { ReadonlySignal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { analystPool } from "./analysis/analyst.ts";
import { BestRecogniser } from "./analysis/recogniser.ts";
import { compileEngine } from "./engine/compile.ts";
import { Intake } from "./intake/intake.ts";
import { BrowserLibrary } from "./library/browser.ts";
import { holdsPhotos } from "./library/database.ts";
import { HostLibrary } from "./library/host.ts";
import type { Library } from "./library/library.ts";
import type { Progress } from "./library/progress.ts";
import { claimToken } from "./route.ts";
import { loadSite } from "./site.ts";

/** What the views work with. */
export interface Workspace {
  library: Library;
  progress: ReadonlySignal<Progress>;
  /** Absent where the host does the indexing. */
  intake?: Intake;
}

export async function openWorkspace(): Promise<Workspace> {
  const site = await loadSite();
  if (site.api) {
    const library = new HostLibrary(site.api, claimToken());
    return { library, progress: library.progress };
  }
  if (!isSecureContext) throw new Error("browsers allow its storage only over https, or on localhost");
  const engine = compileEngine();
  const library = new BrowserLibrary(engine, await holdsPhotos());
  const intake = new Intake(library, analystPool(engine), new BestRecogniser(site.model));
  return { library, progress: intake.progress, intake };
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("a view was rendered outside the app");
  return workspace;
}
