import type { Tone } from "../../../shared/protocol/marks.ts";

export const INK = "#0a0e18";
export const PAPER: string = "#f2f5fc";
/** What lies over all that is out of sight. */
export const DUSK = "#0a1130";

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

/** The red, green and blue of a `#rrggbb` colour, each from 0 to 255. */
export function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));
}

/** A `#rrggbb` colour moved towards another by a share from 0 to 1. */
export function blend(from: string, to: string, share: number): string {
  const goal = channelsOf(to);
  const channels = channelsOf(from).map((level, index) => level + ((goal[index] ?? level) - level) * share);
  return `#${channels.map(hexOf).join("")}`;
}

function hexOf(level: number): string {
  return Math.round(Math.min(255, Math.max(0, level)))
    .toString(16)
    .padStart(2, "0");
}

export function darker(colour: string, share: number): string {
  return blend(colour, INK, share);
}

export function lighter(colour: string, share: number): string {
  return blend(colour, PAPER, share);
}

/** A `#rrggbb` colour at an opacity from 0 to 1. */
export function faded(colour: string, opacity: number): string {
  return colour + hexOf(opacity * 255);
}

/** A number from 0 up to 1 that looks random, and is the same for a seed every time. */
export function grain(seed: number): number {
  return Math.abs(Math.sin(seed * 12.9898 + 1) * 43758.5453) % 1;
}
