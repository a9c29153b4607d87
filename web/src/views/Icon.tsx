const paths = {
  photos: "M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM3 16l5-5 5 5 3-3 5 5M15.5 8.5h.01",
  storage: "M4 6c0-3.5 16-3.5 16 0s-16 3.5-16 0v12c0 3.5 16 3.5 16 0V6M4 12c0 3.5 16 3.5 16 0",
  bookmark: "M6 4h12v17l-6-4.5L6 21z",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  contrast: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zv18M12 8h6M12 12h8M12 16h6",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5.2 12.2L21 21",
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  plus: "M12 5v14M5 12h14",
  folder: "M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",
  cross: "M6 6l12 12M18 6L6 18",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  back: "M11 5l-7 7 7 7M4 12h16",
  undo: "M8 4L4 8l4 4M4 8h10a6 6 0 0 1 0 12H9",
  layers: "M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5",
  redo: "M16 4l4 4-4 4M20 8H10a6 6 0 0 0 0 12h5",
  minus: "M5 12h14",
  select: "M5 3.5l14 7-6 2.5-2.5 6.5z",
  brush: "M20 4c-4 2-8 6-10 9l2 2c3-2 6-7 8-11zM8 15.5c-3 0-2 3.5-4 4.5 3.5 1 6.5-.5 6-3z",
  eraser: "M9 20l-5-5L14 5l7 7-8 8zM8.5 10.5l7 7M13 20h7",
  polygon: "M12 3.5l8.5 6-3 10.5h-11L3.5 9.5z",
  box: "M4 6h16v12H4z",
  knife: "M8 8l12 11M8 16L20 5M6 3.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM6 15.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  bounds: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9.5 9.5h5v5h-5z",
  form: "M4 5h16v5H4zM4 14h16v5H4z",
  tree: "M9.5 3h5v5h-5zM3 16h5v5H3zM16 16h5v5h-5zM12 8v4M5.5 16v-4h13v4",
  sketch: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  review: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM8 12.5l3 3 5-6",
  tag: "M4 4h8l9 9-8 8-9-9zM8.5 8.5h.01",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
