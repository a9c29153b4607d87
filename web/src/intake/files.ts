import { messageOf } from "../errors.ts";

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

export function pickedFiles(files: FileList): Given[] {
  return Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Lists what was dropped, folders included. Call it within the drop event: the items do not outlast it. */
export async function droppedFiles(transfer: DataTransfer): Promise<Given[]> {
  const lists = Array.from(transfer.items, (item) => {
    const entry = item.webkitGetAsEntry();
    if (entry) return listEntry(entry);
    const file = item.getAsFile();
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(lists)).flat();
}

async function listEntry(entry: FileSystemEntry): Promise<Given[]> {
  const path = entry.fullPath.slice(1);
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
      lists.push(...(await Promise.all(batch.map(listEntry))));
    }
  } catch (thrown) {
    return [{ path, error: messageOf(thrown) }];
  }
}
