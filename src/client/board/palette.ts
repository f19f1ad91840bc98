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

export const INK = "#0a0e18";
export const PAPER = "#f2f5fc";

export const TONES: Readonly<Record<Tone, string>> = {
  plan: "#5fe0d0",
  info: "#ffe9a8",
  warning: "#ffb23e",
  danger: "#ff5d6c",
};

/** None is yellow, orange or red, which mean a threat. */
const SEATS = ["#5fe0d0", "#c79bff", "#a6e86b", "#ff9ed2", "#7ab8ff", "#e6e0d2"] as const;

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
