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
export const pages: Page[] = [];
