import type { VNode } from "preact";

/** Strokes on a grid of 24. */
const PATHS = {
  undo: "M9 4 4 9l5 5M4 9h10a6 6 0 0 1 0 12h-4",
  redo: "m15 4 5 5-5 5M20 9H10a6 6 0 0 0 0 12h4",
  refresh: "M20 4v5h-5m4.5 0a8 8 0 1 0 .5 4",
  home: "m3 11 9-8 9 8M6 9v11h12V9",
  close: "M6 6l12 12M18 6 6 18",
  check: "m5 13 5 5L20 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  follow: "M12 2v4m0 12v4M2 12h4m12 0h4M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12Z",
  overview: "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5",
  help: "M8 8a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3.5m0 4.5v.1",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  arrow: "M4 12h16m-6-6 6 6-6 6",
  menu: "M5 11.5v1m7-1v1m7-1v1",
  ping: "M12 21s-7-6-7-11a7 7 0 0 1 14 0c0 5-7 11-7 11Zm0-11v.1",
  clock: "M12 7v5l3 2M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4v6M9 14v6",
  devices: "M18 8V5H4v10h8M2 19h10m4-7h6v8h-6v-8Z",
  sound: "M4 9v6h4l5 4V5L8 9H4Zm13 0a4 4 0 0 1 0 6m2.5-9a8.5 8.5 0 0 1 0 12",
  muted: "M4 9v6h4l5 4V5L8 9H4Zm13 .5 5 5m0-5-5 5",
  trophy: "M8 4h8v6a4 4 0 0 1-8 0V4Zm0 2H4c0 3 1.5 5 4 5m8-5h4c0 3-1.5 5-4 5m-4 3v6m-4 0h8",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8L12 3Z",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  lock: "M6 11h12v9H6v-9Zm2.5 0V8a3.5 3.5 0 0 1 7 0v3",
  warning: "M12 4 2.5 20h19L12 4Zm0 6v4m0 3v.1",
  danger: "M8.5 3h7L21 8.5v7L15.5 21h-7L3 15.5v-7L8.5 3ZM12 7.5V13m0 3.5v.1",
  sight: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0Zm10-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  hearing: "M6 10a6 6 0 0 1 12 0c0 4-4 4.5-4 7.5a3.5 3.5 0 0 1-6.5 1.5M10 10.5a2 2 0 0 1 4-.5",
  play: "M7 4v16l13-8L7 4Z",
  pause: "M8 5v14m8-14v14",
  skip: "M6 6v12l9-6-9-6Zm12 0v12",
  people:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7ZM3 20a6 6 0 0 1 12 0m1.5-15.5a3.5 3.5 0 0 1 0 6M18 15a6 6 0 0 1 3 5",
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name, degrees = 0 }: { name: IconName; degrees?: number }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} transform={`rotate(${degrees} 12 12)`} />
    </svg>
  );
}
