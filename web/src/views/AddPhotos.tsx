import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { droppedFiles, type Given, pickedFiles } from "../intake/files.ts";
import type { Intake } from "../intake/intake.ts";
import { go } from "../route.ts";
import { Icon } from "./Icon.tsx";

/** Leaves any search, so that the new photos can be seen arriving. */
function add(intake: Intake, given: Given[]) {
  go({ query: "", photo: "" });
  intake.add(given);
}

export function AddButtons({ intake, compact }: { intake: Intake; compact?: boolean }) {
  return (
    <div class="row">
      <Picker intake={intake}>
        <Icon name="plus" />
        {compact ? "Add photos" : "Choose photos"}
      </Picker>
      <Picker intake={intake} folder>
        <Icon name="folder" />
        {compact ? <span class="unseen">Add a folder</span> : "Choose a folder"}
      </Picker>
    </div>
  );
}

function Picker({ intake, folder, children }: { intake: Intake; folder?: boolean; children: ComponentChildren }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class={folder ? "button" : "button primary"}
        title={folder ? "Add a folder" : undefined}
        onClick={() => input.current?.click()}
      >
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(folder ? { webkitdirectory: true } : { accept: "image/*" })}
        onChange={({ currentTarget }) => {
          if (currentTarget.files) add(intake, pickedFiles(currentTarget.files));
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** Makes the whole window a place to drop files. */
export function DropAnywhere({ intake }: { intake: Intake }) {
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
      add(intake, await droppedFiles(files));
    });
    return () => listeners.abort();
  }, [intake]);
  return depth > 0 ? <div class="drop-veil">Drop to add photos</div> : null;
}
