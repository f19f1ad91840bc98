import { defineBrain, defineKind } from "takeback";
import { scenario } from "takeback/testing";
import { sandbox } from "./sandbox.ts";

/** A scenario in which T is an actor with this brain, or with a brain that has these parts. */
export function thinking(brain, map = "T#@", { kind = {}, game = {}, seed = 1 } = {}) {
  const thinker = defineKind("thinker", {
    symbol: "T",
    points: 12,
    brain: "act" in brain ? brain : defineBrain({ senses: [], ...brain }),
    ...kind,
  });
  return scenario(sandbox({ ...game, kinds: [thinker, ...(game.kinds ?? [])] }), map, { seed });
}

/** Begins the turn's ticks, and runs so many. */
export function ticks(play, count) {
  play.send({ type: "endTurn" });
  return play.tick(count);
}
