/** The first building teaches the game, one hint at a time, each when it applies. */
import type { Entity, Selector, World } from "takeback";
import { door } from "takeback/kit";
import type { Job } from "../buildings/index.ts";
import { freeMember, freeThief, loot, SPECIALISTS, shutSafe, thief } from "../kinds.ts";
import { camera, isAlert, watchman } from "../security.ts";
import { job, jobOf } from "../state.ts";
import { COURIER } from "../tuning.ts";
import { turnsInWords } from "../words.ts";

interface Hint {
  readonly text: string;
  applies(view: World, own: readonly Entity[]): boolean;
}

function inSight(others: Selector): Hint["applies"] {
  return (view) => view.all(others).some(({ remembered, canAct }) => canAct && !remembered);
}

function within(cells: number, things: Selector): Hint["applies"] {
  return (view, own) => view.all(things).some((thing) => own.some((each) => each.distanceTo(thing) <= cells));
}

function isByWeakWall(view: World, own: readonly Entity[]): boolean {
  const inView = own
    .filter(SPECIALISTS.driller.has)
    .flatMap(({ at }) => view.terrain.sight(at, 4, view.opaque));
  return inView.some((node) => view.groundAt(node).surface === "weak");
}

/** The most pressing first. */
const HINTS: readonly Hint[] = [
  {
    text: "A guard with a “!” chases and captures from now on. Stun him, or run (see Stance) and shut a door behind you.",
    applies: inSight(watchman.where(isAlert)),
  },
  {
    text: "A captive can be freed by walking up to him. One who is left behind is held in the next building.",
    applies: (view) => view.all(thief).some(({ captive }) => captive),
  },
  {
    text: "Red stripes show where a guard will look this turn. If your plan shows an eye, he would see you: undo it.",
    applies: inSight(watchman),
  },
  { text: "A camera turns a quarter each turn. Pass while it looks away.", applies: inSight(camera) },
  {
    text: "The loot was loud, and guards come to look. Head for the exit.",
    applies: (view) => view.all(freeMember).some((each) => each.holds(loot)),
  },
  {
    text: "Follow the signs to the two breakers. The alarm rises every turn, so split up.",
    applies: (view) => view.the(job).turn <= 2,
  },
  {
    text: "Safes are optional. They pay for gear and add to the score, but cost turns.",
    applies: within(4, shutSafe),
  },
  { text: "A cracked wall is a short cut: the driller can Drill it.", applies: isByWeakWall },
  {
    text: "Peek at a door to see what is behind it once the turn has played. Close it after you, or a guard will wonder.",
    applies: within(
      2,
      door.where(({ open }) => !open),
    ),
  },
];

/** For the first turns of a later building. */
const BRIEFINGS: Readonly<Record<Job, string | undefined>> = {
  vault: undefined,
  rescue: "The prisoner is slow, and will be missed. Clear his way out before you free him.",
  tail: `The courier sees ${COURIER.sight} cells ahead, and if he sees you it costs ${turnsInWords(COURIER.setback)} of tailing. A look through a keyhole counts.`,
};

export function hintFor(view: World, seat: number): string | undefined {
  const own = view.all(freeThief).filter((each) => each.seat === seat);
  if (view.floor > 1) return view.the(job).turn <= 2 ? BRIEFINGS[jobOf(view)] : undefined;
  return HINTS.find(({ applies }) => applies(view, own))?.text;
}
