import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { route } from "../route.ts";
import { Icon } from "./Icon.tsx";
import { lazily } from "./lazily.tsx";
import "../styles/tools.css";

const tools = [
  { name: "Form", icon: "form", Panel: lazily(async () => (await import("../finder/FormBuilder.tsx")).FormBuilder) },
  { name: "Tree", icon: "tree", Panel: lazily(async () => (await import("../finder/SyntaxTree.tsx")).SyntaxTree) },
  { name: "Sketch", icon: "sketch", Panel: lazily(async () => (await import("../finder/SketchPad.tsx")).SketchPad) },
] as const;
const Examples = lazily(async () => (await import("../finder/Examples.tsx")).Examples);

const opened = signal("");

function open(name: string) {
  opened.value = name;
}

/** The ways of asking other than by typing. */
export function SearchTools() {
  const { examples, sketch } = route.value;
  const sketched = sketch.length > 0;
  useEffect(() => {
    if (sketched) open("Sketch");
  }, [sketched]);
  const Panel = tools.find(({ name }) => name === opened.value)?.Panel;

  return (
    <>
      <div class="row search-tools">
        <span class="soft wide-only">Ask by</span>
        {tools.map(({ name, icon }) => (
          <button
            key={name}
            type="button"
            class="chip toggle"
            aria-pressed={name === opened.value}
            onClick={() => open(name === opened.value ? "" : name)}
          >
            <Icon name={icon} />
            {name}
            {name === "Sketch" && sketched && ` (${sketch.length})`}
          </button>
        ))}
      </div>
      {Panel && <Panel />}
      {examples.length > 0 && <Examples />}
    </>
  );
}
