import { messageOf } from "../errors.ts";
import { droppedFolder, type FolderHandle, listFolder } from "./handles.ts";

/** A file or folder that was left out, and why. */
export interface Failure {
  path: string;
  error: string;
}

/** A file that the user gave, with its path from the folder that was dropped or picked. */
export interface GivenFile {
  path: string;
  file: File;
}

export type Given = GivenFile | Failure;

const batchSize = 500;

/** Parts files into batches, in the order of their paths. */
export function inBatches(given: Given[]): Given[][] {
  const sorted = given.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const count = Math.ceil(sorted.length / batchSize);
  return Array.from({ length: count }, (_, i) => sorted.slice(i * batchSize, (i + 1) * batchSize));
}

export function pickedFiles(files: FileList): Given[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

export interface DroppedFolder {
  handle: FolderHandle;
  entry: FileSystemEntry;
}

/** A handle hides the names that Windows forbids, such as "12:30.png". A dropped folder's entry shows them. */
export async function* listDropped({ handle, entry }: DroppedFolder): AsyncGenerator<Given[]> {
  const listed = new Set<string>();
  for await (const given of listFolder(handle)) {
    for (const { path } of given) listed.add(path);
    yield given;
  }
  yield* inBatches(await listEntry(entry, listed));
}

/**
 * Sorts what was dropped into folders that can be followed, and all other files.
 * Call it within the drop event: the items do not outlast it.
 */
export async function sortDropped(transfer: DataTransfer): Promise<{ folders: DroppedFolder[]; files: Given[] }> {
  const folders: DroppedFolder[] = [];
  const lists = Array.from(transfer.items, async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [{ path: file.name, file }] : [];
    const folder = await droppedFolder(item);
    if (!folder) return listEntry(entry);
    folders.push({ handle: folder, entry });
    return [];
  });
  const files = (await Promise.all(lists)).flat();
  return { folders, files };
}

async function listEntry(entry: FileSystemEntry, except = new Set<string>()): Promise<Given[]> {
  const path = entry.fullPath.slice(1);
  if (except.has(path)) return [];
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      return [{ path, file }];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const lists: Given[][] = [];
    // A folder is read in batches, and an empty one is the last.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return lists.flat();
      lists.push(...(await Promise.all(batch.map((inner) => listEntry(inner, except)))));
    }
  } catch (thrown) {
    return [{ path, error: messageOf(thrown) }];
  }
}
