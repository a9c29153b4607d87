import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./Icon.tsx";

/** A button that opens a small panel. The browser closes it on Escape, or on a click elsewhere. */
export function Menu({ icon, label, children }: { icon: IconName; label: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <>
      <button type="button" class="button" popovertarget={id} title={label}>
        <Icon name={icon} />
        <span class="wide-only">{label}</span>
      </button>
      <div
        id={id}
        class="menu"
        popover="auto"
        onToggle={({ currentTarget }) => currentTarget.querySelector<HTMLElement>("input, button")?.focus()}
      >
        {children}
      </div>
    </>
  );
}
