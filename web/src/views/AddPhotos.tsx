import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { inBatches, listDropped, pickedFiles, sortDropped } from "../intake/files.ts";
import { hasHandles, pickFolder } from "../intake/handles.ts";
import { go, home } from "../route.ts";
import { useWorkspace } from "../workspace.ts";
import { Icon } from "./Icon.tsx";

// Adding leaves any search or page, so that the new photos can be seen arriving.

export function AddButtons({ compact }: { compact?: boolean }) {
  const { intake, folders } = useWorkspace();
  const [photoInput, folderInput] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  if (!intake || !folders) return null;

  function onChange({ currentTarget }: { currentTarget: HTMLInputElement }) {
    if (!currentTarget.files?.length) return;
    go(home);
    void intake?.add(inBatches(pickedFiles(currentTarget.files)));
    currentTarget.value = "";
  }

  async function addFolder() {
    // A browser may have handles and yet refuse them, as it does in a frame.
    const handle = hasHandles ? await pickFolder().catch(() => null) : null;
    if (handle === null) folderInput.current?.click();
    if (!handle) return;
    go(home);
    await folders?.add(handle);
  }

  return (
    <div class="row">
      <button type="button" class="button primary" title="Add a folder" onClick={addFolder}>
        <Icon name="folder" />
        {compact ? <span class="wide-only">Add a folder</span> : "Choose a folder"}
      </button>
      <button type="button" class="button" title="Add photos" onClick={() => photoInput.current?.click()}>
        <Icon name="plus" />
        {compact ? <span class="unseen">Add photos</span> : "Choose photos"}
      </button>
      <input
        ref={photoInput}
        type="file"
        hidden
        multiple
        accept="image/*,.html,.htm,.xmp,.txt,.json"
        onChange={onChange}
      />
      <input ref={folderInput} type="file" hidden {...{ webkitdirectory: true }} onChange={onChange} />
    </div>
  );
}

/** Makes the whole window a place to drop files. */
export function DropAnywhere() {
  const { intake, folders } = useWorkspace();
  // Entering a child comes before leaving its parent, so only a count can tell that the drag has left.
  const [depth, setDepth] = useState(0);
  useLayoutEffect(() => {
    const listeners = new AbortController();
    function on(type: "dragenter" | "dragover" | "dragleave" | "drop", handle?: (files: DataTransfer) => void) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      };
      addEventListener(type, listener, { signal: listeners.signal });
    }
    on("dragenter", () => setDepth((before) => before + 1));
    on("dragover");
    on("dragleave", () => setDepth((before) => Math.max(before - 1, 0)));
    on("drop", async (files) => {
      setDepth(0);
      const dropped = await sortDropped(files);
      go(home);
      if (dropped.files.length > 0) void intake?.add(inBatches(dropped.files));
      for (const folder of dropped.folders) await folders?.add(folder.handle, listDropped(folder));
    });
    return () => listeners.abort();
  }, [intake]);
  return depth > 0 ? <div class="drop-veil">Drop to add photos</div> : null;
}
