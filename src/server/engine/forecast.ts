import type { Mark } from "../../../shared/protocol/marks.ts";
import { pathMarks } from "./command.ts";
import { actOut, refreshPoints } from "./controller.ts";
import { Minds } from "./minds.ts";
import { coverage, Happenings } from "./perception.ts";
import { Scene } from "./scene.ts";
import { Stage } from "./stage.ts";
import type { ThinkerData } from "./thinker.ts";

/**
 * What an actor means to do in its next turn: its own brain, run for that long in the world as it
 * believes it to be. It keeps to this unless the real world turns out otherwise. No dice are rolled and
 * no colleague is imagined, so the result gives away neither the seed nor another guard.
 */
export function forecast(real: Stage, thinker: ThinkerData): Mark[] {
  const { rules } = real;
  const self = real.scene.get(thinker.id);
  if (!self?.side) return [];
  const memory = thinker.memory.filter(({ kind, side }) => !rules.kind(kind).isActor || side !== self.side);
  const present = memory.filter(({ kind, lostAt }) => !rules.kind(kind).isActor || lostAt === null);
  const clock = { turn: real.clock.turn, tick: 0, time: real.clock.time };
  const imagined = new Stage(
    rules,
    new Scene([...present.map((each) => ({ ...each, lostAt: null })), self]),
    clock,
  );
  const minds = new Minds(imagined, {}, [{ ...thinker, memory: [...memory, self] }]);
  const body = imagined.entity(self.id);
  if (!body) return [];

  const { ticksPerTurn, realTime } = rules.game.turns;
  if (!realTime) refreshPoints(imagined, [self.side]);
  const stops = [body.at];
  const watched = new Set<number>();
  for (; clock.tick < ticksPerTurn; clock.tick++, clock.time++) {
    const recordings = actOut(imagined, [self.side], () => minds);
    minds.of(self.id)?.sense(new Happenings(imagined, recordings));
    if (!imagined.scene.get(self.id)) break;
    stops.push(body.at);
    for (const node of coverage(body, imagined.world)) watched.add(node);
  }
  const nodes = [...watched].filter((node) => rules.terrain.ground(node) === "floor").sort((a, b) => a - b);
  return [...pathMarks(stops, "danger"), { type: "area", tone: "danger", nodes }];
}
