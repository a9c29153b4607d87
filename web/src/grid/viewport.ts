import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Scrolling by less than this draws nothing anew. */
const step = 50;

/** An element's width, and the part of its height that the window shows. */
export function useViewport(element: RefObject<HTMLElement | null>) {
  const [viewport, setViewport] = useState({ width: 0, top: 0, bottom: 0 });
  useLayoutEffect(() => {
    function measure() {
      const box = element.current?.getBoundingClientRect();
      if (!box) return;
      const top = Math.floor(-box.top / step) * step;
      const next = { width: Math.floor(box.width), top, bottom: top + innerHeight };
      setViewport((before) => (JSON.stringify(before) === JSON.stringify(next) ? before : next));
    }
    measure();
    const listeners = new AbortController();
    for (const type of ["scroll", "resize"]) addEventListener(type, measure, { signal: listeners.signal });
    // What lies above the element can move it. A frame's wait keeps the observer from looping.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(document.body);
    return () => {
      listeners.abort();
      observer.disconnect();
    };
  }, []);
  return viewport;
}
