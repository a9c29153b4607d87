import type { ComponentChildren } from "preact";
import { addressOf, go, type Route } from "../route.ts";

interface Props {
  to: Route;
  current?: boolean;
  class?: string;
  onFollow?(): void;
  children: ComponentChildren;
}

/** A link within the app. With a modifier key it opens a tab, as any link does. */
export function Link({ to, current, class: classes, onFollow, children }: Props) {
  function onClick(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onFollow?.();
    go(to);
  }
  return (
    <a href={addressOf(to)} class={classes} aria-current={current ? "page" : undefined} onClick={onClick}>
      {children}
    </a>
  );
}
