export interface Shortcut {
  /** As they are shown, and as keyName gives them. */
  keys: string[];
  does: string;
  run(key: string): unknown;
}

const symbols: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", "=": "+" };

function keyName({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  const command = ctrlKey || metaKey;
  // On a key such as ? or +, Shift is only how it is typed.
  const shifted = shiftKey && (command || key.startsWith("Arrow"));
  const name = symbols[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return `${command ? "Ctrl " : ""}${shifted ? "Shift " : ""}${name}`;
}

/** Runs the shortcut of a key, unless the key is being typed into a field. */
export function runShortcut(shortcuts: Shortcut[], event: KeyboardEvent): void {
  const typing =
    event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
  const key = keyName(event);
  const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
  if (typing || event.altKey || !shortcut) return;
  event.preventDefault();
  shortcut.run(key);
}

export const focusOn = (selector: string) => document.querySelector<HTMLElement>(selector)?.focus();
