import { type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { analystPool } from "./analysis/analyst.ts";
import { BestRecogniser } from "./analysis/recogniser.ts";
import { compileEngine } from "./engine/compile.ts";
import { Folders } from "./intake/folders.ts";
import { Intake } from "./intake/intake.ts";
import { BrowserLibrary } from "./library/browser.ts";
import { holdsPhotos, openDatabase } from "./library/database.ts";
import { GalleryLibrary } from "./library/gallery.ts";
import { HostLibrary } from "./library/host.ts";
import type { Library } from "./library/library.ts";
import { idle, type Progress } from "./library/progress.ts";
import { keepOffline } from "./offline.ts";
import { startPlugins } from "./plugins/start.ts";
import { claimToken } from "./route.ts";
import { loadSite } from "./site.ts";

/** What the views work with. */
export interface Workspace {
  library: Library;
  progress: ReadonlySignal<Progress>;
  /** A gallery's own name. */
  title?: string;
  /** These are absent unless the library is this browser's. */
  intake?: Intake;
  folders?: Folders;
}

export async function openWorkspace(): Promise<Workspace> {
  const site = await loadSite();
  if (site.api) {
    const library = new HostLibrary(site.api, claimToken());
    return { library, progress: library.progress };
  }
  if (site.gallery) {
    return { library: await GalleryLibrary.open(site.gallery), progress: signal(idle), title: site.title };
  }
  if (!isSecureContext) throw new Error("browsers allow its storage only over https, or on localhost");
  const engine = compileEngine();
  // A newer release in another tab has upgraded the library. All edits are stored, so this tab can follow it.
  const database = await openDatabase(() => location.reload());
  const library = new BrowserLibrary(engine, database, await holdsPhotos(database));
  startPlugins(library, site.plugins).catch(console.warn);
  const intake = new Intake(library, analystPool(engine), new BestRecogniser(site.model));
  const folders = new Folders(database, intake);
  void folders.look();
  engine.then(keepOffline, () => undefined);
  return { library, progress: intake.progress, intake, folders };
}

export const WorkspaceContext = createContext<Workspace | undefined>(undefined);

export function useWorkspace(): Workspace {
  const workspace = useContext(WorkspaceContext);
  if (!workspace) throw new Error("a view was rendered outside the app");
  return workspace;
}
