import type { Tone } from "../../../shared/protocol/marks.ts";

/** The colours of the ground. Out of sight a level looks like its blueprint; in sight it is lit. */
export const GROUND = {
  night: "#0a0e18",
  floor: "#18223b",
  joint: "#131b2e",
  lit: "#8391ad",
  rock: "#0b101c",
  wallTop: "#2f3f70",
  wallRim: "#6f84bd",
  wallFace: "#222d52",
} as const;

/** The colours of a room, which is how a waypoint graph is drawn. */
export const ROOM = {
  board: "#5d4433",
  joint: "#3a291f",
  mat: "#8b8a5c",
  hem: "#4c5238",
  timber: "#33221a",
  beam: "#8a6446",
  screen: "#d8c9a6",
} as const;

/** What tints high ground, and ground that is slow to cross. */
export const RELIEF = { high: "#e3cf9e", rough: "#3f9d6e" } as const;

export const INK = "#0a0e18";
export const PAPER = "#f2f5fc";

export const OUTLINE = { color: INK, width: 3, join: "round" } as const;

export const TONES: Readonly<Record<Tone, string>> = {
  plan: "#5fe0d0",
  info: "#ffe9a8",
  warning: "#ffb23e",
  danger: "#ff5d6c",
};

/** None is yellow, orange or red, which mean a threat. */
const SEATS = ["#5fe0d0", "#c79bff", "#a6e86b", "#ff9ed2", "#7ab8ff", "#e6e0d2"] as const;

/** A side that is named for a colour had better be of that colour. */
export const NAMED_COLOURS: ReadonlyMap<string, string> = new Map([
  ["blue", "#4d9fff"],
  ["red", "#ff5a52"],
  ["green", "#54d16b"],
  ["yellow", "#ffd84d"],
  ["gold", "#ffd84d"],
  ["orange", "#ff9a3d"],
  ["purple", "#b57bff"],
  ["white", "#f2f5fc"],
  ["black", "#4a5266"],
]);

export function seatColour(seat: number): string {
  return SEATS[seat % SEATS.length] ?? PAPER;
}

/** A `#rrggbb` colour moved towards another by a share from 0 to 1. */
export function blend(from: string, to: string, share: number): string {
  const channels = [1, 3, 5].map((start) => {
    const a = Number.parseInt(from.slice(start, start + 2), 16);
    const b = Number.parseInt(to.slice(start, start + 2), 16);
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, "0");
  });
  return `#${channels.join("")}`;
}
