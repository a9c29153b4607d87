import { signal } from "@preact/signals";
import { type Database, filesOf, noFolder } from "../library/database.ts";
import { type FolderHandle, listFolder } from "./handles.ts";
import type { Intake } from "./intake.ts";

export interface Folder {
  key: number;
  handle: FolderHandle;
  /** Whether the browser lets this visit read it. */
  allowed: boolean;
}

/** Coming back to the tab looks for new photos, but no more often than this. */
const restMilliseconds = 5 * 60_000;

/** The folders that the library follows. Their files stay where they are. */
export class Folders {
  readonly all = signal<Folder[]>([]);
  private looked = 0;

  constructor(
    private readonly database: Database,
    private readonly intake: Intake,
  ) {
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && Date.now() > this.looked + restMilliseconds) void this.look();
    });
  }

  async add(handle: FolderHandle, lists = listFolder(handle)): Promise<void> {
    let key: number | undefined;
    for (const folder of this.all.value) {
      if (await folder.handle.isSameEntry(handle).catch(() => false)) key = folder.key;
    }
    // On a full disk the folder is not followed, and the intake says why.
    key = await this.database.put("folders", handle, key).catch(() => noFolder);
    await this.read();
    await this.intake.add(lists, { folder: key });
  }

  /** Finds the originals again, and labels what is new or was left waiting when the tab closed. */
  async look(): Promise<void> {
    if (this.intake.busy) return;
    this.looked = Date.now();
    await this.read();
    for (const { key, handle, allowed } of this.all.value) {
      if (allowed) await this.intake.add(listFolder(handle), { folder: key, quiet: true });
    }
  }

  /** Call it on a click: only then may a page ask. */
  async reconnect({ key, handle }: Folder): Promise<void> {
    const allowed = (await handle.requestPermission()) === "granted";
    await this.read();
    if (allowed) await this.intake.add(listFolder(handle), { folder: key, quiet: true });
  }

  /** Stops following a folder. Its photos stay in the library. */
  async forget({ key }: Folder): Promise<void> {
    await this.database.delete("folders", key);
    await this.database.delete("files", filesOf(key));
    await this.read();
  }

  private async read() {
    const { store } = this.database.transaction("folders");
    const [keys, handles] = await Promise.all([store.getAllKeys(), store.getAll()]);
    this.all.value = await Promise.all(
      handles.map(async (handle, i) => ({
        key: keys[i] ?? noFolder,
        handle,
        allowed: (await handle.queryPermission()) === "granted",
      })),
    );
  }
}
