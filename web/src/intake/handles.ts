import { messageOf } from "../errors.ts";
import type { Given } from "./files.ts";

/** A folder as Chromium hands it over. Other browsers give only its files. */
export interface FolderHandle extends FileSystemDirectoryHandle {
  queryPermission(): Promise<PermissionState>;
  requestPermission(): Promise<PermissionState>;
}

const picking = window as { showDirectoryPicker?(options: { id: string }): Promise<FolderHandle> };

export const hasHandles = picking.showDirectoryPicker !== undefined;

/** Gives nothing if the user thinks better of it. */
export async function pickFolder(): Promise<FolderHandle | undefined> {
  return picking.showDirectoryPicker?.({ id: "photos" }).catch((thrown) => {
    if (thrown.name !== "AbortError") throw thrown;
    return undefined;
  });
}

/** Call it within the drop event: the item does not outlast it. */
export async function droppedFolder(item: DataTransferItem): Promise<FolderHandle | undefined> {
  const dropped = item as { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };
  const handle = await dropped.getAsFileSystemHandle?.().catch(() => undefined);
  return handle?.kind === "directory" ? (handle as FolderHandle) : undefined;
}

const batchSize = 100;

/** Lists a folder's files in batches, so that the first can be shown while the rest are found. */
export async function* listFolder(folder: FileSystemDirectoryHandle, path = folder.name): AsyncGenerator<Given[]> {
  const files: FileSystemFileHandle[] = [];
  const folders: FileSystemDirectoryHandle[] = [];
  try {
    for await (const entry of folder.values()) {
      if (entry.kind === "file") files.push(entry as FileSystemFileHandle);
      else folders.push(entry as FileSystemDirectoryHandle);
    }
  } catch (thrown) {
    yield [{ path, error: messageOf(thrown) }];
  }
  const byName = (a: FileSystemHandle, b: FileSystemHandle) => (a.name < b.name ? -1 : 1);
  files.sort(byName);
  for (let start = 0; start < files.length; start += batchSize) {
    yield await Promise.all(files.slice(start, start + batchSize).map((file) => open(file, `${path}/${file.name}`)));
  }
  for (const inner of folders.sort(byName)) yield* listFolder(inner, `${path}/${inner.name}`);
}

function open(handle: FileSystemFileHandle, path: string): Promise<Given> {
  return handle.getFile().then(
    (file) => ({ path, file }),
    (thrown) => ({ path, error: messageOf(thrown) }),
  );
}
