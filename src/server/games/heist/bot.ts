/**
 * A burglar who heads for the loot and then the exit. He leaps tripwires, peeks before he opens a door, keeps out of what guards show
 * that they will look at, stuns or outruns those who are after him, and frees captives.
 */
import type { Bot, BotSeat, CommandData, Entity } from "takeback";
import { crate, door } from "takeback/kit";
import { bestSeeker, distance, flowField, type NodeSet } from "takeback/space";
import { tripwire } from "./alarms.ts";
import { exit, freeThief, loot } from "./kinds.ts";
import { guard } from "./security.ts";

/** What a step through, and a stop on, a watched node are worth avoiding, in steps. */
const RISK = { passing: 2, staying: 8 };
/** How near an alert guard can be, and still not get there and make an arrest in one turn. */
const SAFE_DISTANCE = 8;
/** How far a door's creak carries. */
const CREAK = 3;

interface Dangers {
  readonly guards: readonly Entity[];
  readonly hunters: readonly Entity[];
  readonly watched: NodeSet;
}

export const burglar: Bot = (seat) => {
  const dangers = dangersOf(seat);
  for (const thief of seat.actors.filter(({ canAct }) => canAct)) {
    const command = deed(seat, thief, dangers) ?? advance(seat, thief, dangers);
    if (command) return command;
  }
  return "endTurn";
};

function dangersOf({ world, marksOf }: BotSeat): Dangers {
  const watchers = world.all().filter((other) => other.side === "guards" && other.canAct);
  const guards = watchers.filter((other) => guard.has(other));
  const marked = watchers.flatMap(marksOf).flatMap((mark) => ("nodes" in mark ? mark.nodes : []));
  return { guards, hunters: guards.filter(({ emote }) => emote === "!"), watched: new Set(marked) };
}

/** Something to do within reach. */
function deed(seat: BotSeat, thief: Entity, { guards, hunters }: Dangers): CommandData | undefined {
  const { world, options, marksOf } = seat;
  const willSee = (other: Entity): boolean =>
    marksOf(other).some((mark) => "nodes" in mark && mark.nodes.includes(thief.at));
  const threats = guards.filter((other) => !other.remembered && (other.emote !== null || willSee(other)));
  const stun = threats
    .map(({ id }) => ({ type: "stun", actor: thief.id, victim: id }))
    .find((each) => seat.preview(each).ok);
  const [theft] = world.all(loot).some(({ holder }) => holder) ? [] : options(thief, "take");
  const stance = hunters.length > 0 ? "run" : "ground";
  const change = thief.stance === stance ? undefined : { type: "stance", actor: thief.id, stance };
  return stun ?? options(thief, "free")[0] ?? theft ?? change;
}

function advance(seat: BotSeat, thief: Entity, dangers: Dangers): CommandData | undefined {
  const { world, view } = seat;
  const { graph } = world.terrain;
  const [prize] = world.all(loot);
  const goal = prize && !prize.holder ? prize : world.all(exit)[0];
  // He has only just planned a peek, and has yet to see what it shows.
  if (!goal || (thief.vantage !== null && thief.vantage !== view.find(thief.id)?.vantage)) return undefined;

  const field = flowField(graph, goal.at, { blocked: world.nodesWith(crate.has), maxCost: 200 });
  const next = field.next(thief.at) ?? thief.at;
  const leap = { type: "leap", actor: thief.id, to: field.next(next) ?? next, facing: thief.facing };
  if (world.at(next, tripwire).length > 0 && seat.preview(leap).ok) return leap;
  const [shut] = world.at(
    next,
    door.where(({ open }) => !open),
  );
  const atDoor = shut && getThrough(seat, thief, shut, dangers);
  if (atDoor) return seat.preview(atDoor).ok ? atDoor : undefined;

  const blocked = world.nodesWith((other) => other.blocks && !other.kind.isActor);
  const wires = world.nodesWith((other) => tripwire.has(other) && freeThief.has(thief) && thief.charges > 0);
  const worth = (to: number): number => {
    const way = bestSeeker.seek(graph, thief.at, to, { blocked }).nodes;
    return way.slice(1).some((node) => wires.has(node))
      ? -Infinity
      : -field.cost(to) - riskOf(seat, way, dangers);
  };
  const moves = seat.options(thief, "move").map((move) => ({ move, worth: worth(Number(move.to)) }));
  const [best] = moves.sort((a, b) => b.worth - a.worth);
  return best && best.worth > worth(thief.at) ? best.move : undefined;
}

function getThrough(
  seat: BotSeat,
  thief: Entity,
  shut: Entity,
  { guards, hunters, watched }: Dangers,
): CommandData | undefined {
  const order = (type: string): CommandData => ({ type, actor: thief.id, door: shut.id });
  if (hunters.length > 0) return order("open");
  if (thief.vantage !== shut.at) return order("peek");
  const overheard = guards.some(
    (other) => !other.remembered && distance(seat.world.terrain.graph, other.at, shut.at) <= CREAK,
  );
  return overheard || watched.has(shut.at) ? undefined : order("open");
}

function riskOf(seat: BotSeat, way: readonly number[], { hunters, watched }: Dangers): number {
  const end = way.at(-1) ?? 0;
  if (hunters.length > 0) {
    return hunters.reduce(
      (sum, { at }) => sum + 2 * Math.max(0, SAFE_DISTANCE - distance(seat.world.terrain.graph, at, end)),
      0,
    );
  }
  return (
    way.filter((node) => watched.has(node)).length * RISK.passing + (watched.has(end) ? RISK.staying : 0)
  );
}
