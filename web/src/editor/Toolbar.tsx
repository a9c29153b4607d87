import type { Signal } from "@preact/signals";
import { IconButton } from "./IconButton.tsx";
import { type Pen, type Tool, tool, tools } from "./pen.ts";
import { layers } from "./RegionLayer.tsx";

export function flip(setting: Signal<boolean>) {
  setting.value = !setting.value;
}

export function Toolbar({ pen, editable }: { pen: Pen; editable: boolean }) {
  return (
    <fieldset class="tools" aria-label="Tools">
      {editable &&
        (Object.keys(tools) as Tool[]).map((name) => (
          <IconButton
            key={name}
            icon={name}
            label={tools[name].title}
            shortcut={tools[name].key.toUpperCase()}
            pressed={tool.value === name}
            onClick={() => pen.take(name)}
          />
        ))}
      {editable && <hr />}
      <IconButton
        icon="layers"
        label="Show regions"
        shortcut="H"
        pressed={layers.regions.value}
        onClick={() => flip(layers.regions)}
      />
      <IconButton
        icon="bounds"
        label="Show boxes"
        shortcut="G"
        pressed={layers.boxes.value}
        onClick={() => flip(layers.boxes)}
      />
    </fieldset>
  );
}
