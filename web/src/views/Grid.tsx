import { useEffect, useRef } from "preact/hooks";
import type { Entry } from "./listing.ts";
import { Tile } from "./Tile.tsx";

/** onEnd is called when the end of the grid comes near. */
export function Grid({ entries, onEnd }: { entries: Entry[]; onEnd: (() => void) | undefined }) {
  const end = useRef<HTMLDivElement>(null);
  const latestOnEnd = useRef(onEnd);
  latestOnEnd.current = onEnd;
  useEffect(() => {
    const observer = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && latestOnEnd.current?.(), {
      rootMargin: "800px",
    });
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, [entries.length]);

  return (
    <div>
      <ul class="grid" aria-label="Photos">
        {entries.map((entry) => (
          <Tile key={entry.key} entry={entry} />
        ))}
      </ul>
      <div ref={end} />
    </div>
  );
}
