// Line icons, each one path on a grid of 16.

import type { ReactNode } from "react";

const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z";
const PATHS = {
  book: "M8 4C6.5 2.7 4 2.7 2 3v9.5c2-.3 4.5-.2 6 1 1.5-1.2 4-1.3 6-1V3c-2-.3-4.5-.3-6 1v9.5",
  people:
    "M6 3a2.2 2.2 0 1 0 0 4.4A2.2 2.2 0 0 0 6 3zM1.8 13.5c0-5 8.4-5 8.4 0M10.5 3.2c2.3.6 2.3 3.4 0 4M12 9.8c1.4.6 2.2 1.8 2.2 3.7",
  speech: "M3.5 3h9q1.5 0 1.5 1.5v5q0 1.5-1.5 1.5H7.5l-3 2.7V11h-1Q2 11 2 9.5v-5Q2 3 3.5 3z",
  globe: `${RING}M2 8h12M8 2c-3.3 3-3.3 9 0 12 3.3-3 3.3-9 0-12`,
  heart: "M8 13.5C-2 7.5 4-.5 8 4.8 12-.5 18 7.5 8 13.5z",
  fork: "M8 14V9L3 3.5M8 9l5-5.5M3 6.5v-3h3M13 6.5v-3h-3",
  star: "m8 2 1.8 3.9 4.2.5-3.1 2.9.8 4.2L8 11.4l-3.7 2.1.8-4.2L2 6.4l4.2-.5z",
  swap: "M2.5 5h11L11 2.5M13.5 11h-11L5 13.5",
  tree: "M2.5 3h7M4.5 3v10h2M4.5 8h2M9 8h4.5M9 13h4.5",
  scales: "M8 2v11.5M5 13.5h6M3.5 4h9M3.5 4l-2 5q2 1.8 4 0zM12.5 4l-2 5q2 1.8 4 0z",
  dial: "M3.2 12.5a6 6 0 1 1 9.6 0M8 9.5l2.5-3.5",
  page: "M3.5 2h6l3 3v9h-9zM9.5 2v3h3M5.8 8.2h4.4M5.8 11h4.4",
  film: "M2.5 3h11v10h-11zM5 3v10M11 3v10M2.5 8H5M11 8h2.5",
  house: "M2 8l6-5.5L14 8M3.8 6.5v7h8.4v-7M8 13.5V10",
  graph: "M6 2h4v3.5H6zM2 10.5h4V14H2zM10 10.5h4V14h-4zM8 5.5V8M4 10.5V8h8v2.5",
  bolt: "M9 2 3.5 9H8l-1 5 5.5-7H8z",
  quote: "M6.5 8h-4V4h4v4q0 3.5-3 4M13.5 8h-4V4h4v4q0 3.5-3 4",
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5.5 3v10M10.5 3v10",
  next: "M3.5 3.5v9L10 8zM12.5 3.5v9",
  compass: `${RING}m2.5 3.5L9.2 9.2l-3.7 1.3 1.3-3.7z`,
  plus: "M8 3.5v9M3.5 8h9",
  minus: "M3.5 8h9",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  cross: "m4 4 8 8M12 4l-8 8",
  check: "m3 8.5 3.2 3.2L13 4.5",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7.3a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13.5 6H6.2a3.5 3.5 0 0 0 0 7H9",
  restart: "M2.8 9A5.3 5.3 0 1 0 4 4.5L2.5 6M2.5 2.5V6H6",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  chevron: "m4.5 6.5 3.5 3.5 3.5-3.5",
  copy: "M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3",
  bin: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.3 10.3l3.2 3.2",
  alert: "M8 2.5 14.2 13H1.8zM8 6.5V9M8 11v.1",
  help: `${RING}M6.3 6.4C6.5 4.2 10 4.6 9.7 6.6 9.5 7.7 8 7.7 8 9M8 11.2v.1`,
  theme: `${RING}v12M8 5h4.9M8 8h6M8 11h4.9`,
  more: "M3.5 7.6v.8M8 7.6v.8M12.5 7.6v.8",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}
