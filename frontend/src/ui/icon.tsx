/** Strokes on a 24 by 24 grid. */
const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4M12 17v.1",
  back: "m15 5-7 7 7 7",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "m5 13 4 4L19 7",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M5 16 3 7l5.5 4L12 4l3.5 7L21 7l-2 9zM5 20h14",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  engine: "M6 6h12v12H6zM10 10h4v4h-4zM9 3v3m6-3v3M9 18v3m6-3v3M3 9h3m-3 6h3m12-6h3m-3 6h3",
  equal: "M5 9h14M5 15h14",
  first: "m18 5-7 7 7 7M6 5v14",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  flip: "M8 20V4M4 8l4-4 4 4m4-4v16m-4-4 4 4 4-4",
  forward: "m9 5 7 7-7 7",
  last: "m6 5 7 7-7 7M18 5v14",
  link: "m9 15 6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M6 11l-1 1a5 5 0 0 0 7 7l1-1",
  menu: "M4 7h16M4 12h16M4 17h16",
  offline: "m3 3 18 18M8 16a6 6 0 0 1 7-1M5 12l4-2m6 0 4 2M2 8l3-2m5-1c4 0 8 0 12 3M12 20v.1",
  person: "M12 4a4 4 0 1 0 .01 0M4 21c1-8 15-8 16 0",
  plus: "M12 5v14M5 12h14",
  send: "M12 19V5m-6 6 6-6 6 6",
  settings: "M4 7h8m4 0h4M4 17h4m4 0h8M14 5a2 2 0 1 0 .01 0M10 15a2 2 0 1 0 .01 0",
  undo: "M9 14 4 9l5-5M4 9h10a5 5 0 0 1 0 11h-3",
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
