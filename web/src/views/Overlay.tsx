import type { ComponentChildren } from "preact";

interface Size {
  width: number;
  height: number;
}

/** A drawing laid over a photo, in the pixels of its mask. */
export function Overlay({ size, children }: { size: Size; children: ComponentChildren }) {
  return (
    <svg class="overlay" viewBox={`0 0 ${size.width} ${size.height}`} preserveAspectRatio="none" aria-hidden="true">
      {children}
    </svg>
  );
}

/** Outlines a path, and dims all that lies outside it. */
export function Spotlight({ size, path }: { size: Size; path: string }) {
  return (
    <>
      <path class="shade" d={`M0,0H${size.width}V${size.height}H0Z${path}`} />
      <path class="lit" d={path} />
    </>
  );
}
