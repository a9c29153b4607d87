import type { ComponentType } from "preact";
import type { Workspace } from "../workspace.ts";
import type { IconName } from "./Icon.tsx";

/** A view that takes the place of the photos. Its code is fetched when it is first opened. */
export interface Page {
  id: string;
  title: string;
  icon: IconName;
  load(): Promise<ComponentType>;
  /** Whether this workspace offers the page. The default is always. */
  when?(workspace: Workspace): boolean;
}

export const editable = ({ library }: Workspace) => !library.readOnly;

/** In the order of the navigation. */
export const pages: Page[] = [
  { id: "browse", title: "Browse", icon: "folder", load: async () => (await import("../pages/Browse.tsx")).Browse },
  {
    id: "labels",
    title: "Labels",
    icon: "tag",
    load: async () => (await import("../pictures/LabelsPage.tsx")).LabelsPage,
  },
  {
    id: "review",
    title: "Review",
    icon: "review",
    load: async () => (await import("../editor/ReviewPage.tsx")).ReviewPage,
    when: editable,
  },
  {
    id: "ontology",
    title: "Ontology",
    icon: "tree",
    load: async () => (await import("../ontology/OntologyPage.tsx")).OntologyPage,
    when: editable,
  },
  {
    id: "match",
    title: "Match",
    icon: "layers",
    load: async () => (await import("../matching/MatchPage.tsx")).MatchPage,
    when: editable,
  },
  {
    id: "plugins",
    title: "Plugins",
    icon: "plug",
    load: async () => (await import("../plugins/PluginManager.tsx")).PluginManager,
    when: ({ intake }) => Boolean(intake),
  },
  {
    id: "library",
    title: "Library",
    icon: "storage",
    load: async () => (await import("../pages/Keeping.tsx")).Keeping,
    when: editable,
  },
];
