import { Icon, type IconName } from "../views/Icon.tsx";

interface Props {
  icon: IconName;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  pressed?: boolean;
  /** Without it the button is disabled, but keeps the focus. */
  onClick: (() => unknown) | undefined | false;
}

export function IconButton({ icon, label, shortcut, pressed, onClick }: Props) {
  return (
    <button
      type="button"
      class="button bare toggle"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-pressed={pressed}
      aria-disabled={!onClick}
      onClick={onClick || undefined}
    >
      <Icon name={icon} />
    </button>
  );
}
