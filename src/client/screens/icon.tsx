import type { VNode } from "preact";

/** Strokes on a grid of 24. */
const PATHS = {
  undo: "M9 4 4 9l5 5M4 9h10a6 6 0 0 1 0 12h-4",
  redo: "m15 4 5 5-5 5M20 9H10a6 6 0 0 0 0 12h4",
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
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name, degrees = 0 }: { name: IconName; degrees?: number }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} transform={`rotate(${degrees} 12 12)`} />
    </svg>
  );
}
