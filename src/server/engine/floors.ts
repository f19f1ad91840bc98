/** Entering a floor makes the data of a new match out of the old one's. What is not named here is forgotten. */
import { OFF_BOARD } from "../../../shared/protocol/frame.ts";
import { flatDistance } from "../../../shared/space/heuristics.ts";
import { floorsOf, graphFor, normalFacing, reachable, type Terrain } from "../../../shared/space/index.ts";
import { allKindsOf } from "./definition/game.ts";
import type { Kind } from "./definition/kind.ts";
import type { Level, Placement } from "./definition/level.ts";
import type { MatchData } from "./match-data.ts";
import type { SideData } from "./perception/side.ts";
import { placedEntities, sidesOf } from "./setup.ts";
import { amended, type EntityData } from "./world/entity-data.ts";
import { EntityStore } from "./world/entity-store.ts";
import { offBoardKnownTo } from "./world/off-board.ts";
import { missingSoles } from "./world/owners.ts";
import type { Rules } from "./world/rules.ts";
import type { WorldState } from "./world/world-state.ts";

type Place = Pick<Placement, "at" | "facing">;

/** `rules` are those of the new level. */
export function movedTo(level: Level, data: MatchData, keep: readonly string[], rules: Rules): MatchData {
  const floor = (data.turns.floor ?? 1) + 1;
  const isStart = ({ kind }: Placement): boolean => rules.kind(kind).player;
  const placed = placedEntities(rules, level, floor).filter(({ kind }) => !rules.kind(kind).player);
  const staying = keptOf(data.entities, keep, rules);
  const kept = arrived(staying, placesOf(staying, level.placements.filter(isStart), placed, rules));
  const seats = data.turns.seats.map(({ side }) => side);
  const sides = [...new Set([...data.turns.sides, ...sidesOf(rules.game, seats, placed)])];
  const turns = { ...data.turns, sides, floor };
  const store = new EntityStore([...kept, ...placed, ...missingSoles(allKindsOf(rules.game), turns, kept)]);
  return {
    seed: data.seed,
    notes: data.notes,
    draws: data.draws,
    outcome: data.outcome,
    level: { ...level, placements: [] },
    entities: store.all(),
    briefing: [],
    minds: [],
    sides: data.sides.map((side) => sideOnNextFloor(side, { rules, store })),
    turns,
  };
}

/** Those that are named or have a `per`, and all that they hold. */
function keptOf(entities: readonly EntityData[], keep: readonly string[], rules: Rules): EntityData[] {
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const named = new Set(keep);
  const isKept = (entity: EntityData | undefined): boolean =>
    entity !== undefined &&
    (named.has(entity.id) || Boolean(rules.kind(entity.kind).per) || isKept(byId.get(entity.holder ?? "")));
  return entities
    .filter(isKept)
    .map((entity) => (isKept(byId.get(entity.holder ?? "")) ? entity : amended(entity, { holder: null })));
}

/** Each takes a start of its own kind and side, or else one of its side, or else the nearest free floor. */
function placesOf(
  kept: readonly EntityData[],
  starts: readonly Placement[],
  placed: readonly EntityData[],
  rules: Rules,
): Map<string, Place> {
  const travellers = kept
    .filter(({ at, holder }) => at !== OFF_BOARD && holder === null)
    .sort((a, b) => (a.seat ?? Number.MAX_SAFE_INTEGER) - (b.seat ?? Number.MAX_SAFE_INTEGER));
  const sideOf = (start: Placement): string | null => start.side ?? rules.kind(start.kind).side;
  const free = new Set(starts.toSorted((a, b) => a.at - b.at));
  const places = new Map<string, Place>();
  for (const mindsKind of [true, false]) {
    for (const { id, kind, side } of travellers.filter((each) => !places.has(each.id))) {
      const start = [...free].find((each) => sideOf(each) === side && (!mindsKind || each.kind === kind));
      if (start && free.delete(start)) places.set(id, start);
    }
  }
  for (const { id, kind, side } of travellers.filter((each) => !places.has(each.id))) {
    const { at = floorsOf(rules.terrain)[0] ?? 0 } =
      starts.find((each) => sideOf(each) === side) ?? starts[0] ?? {};
    const taken = new Set([...placed, ...places.values()].map((each) => each.at));
    places.set(id, { at: freeNodeNear(at, rules.kind(kind), taken, rules.terrain) });
  }
  return places;
}

/** The nearest by a walk, or if walls leave none, in a straight line. A level with no room at all gives `from`. */
function freeNodeNear(from: number, kind: Kind, taken: ReadonlySet<number>, terrain: Terrain): number {
  const graph = graphFor(terrain, kind.costs);
  const isFree = (node: number): boolean => !taken.has(node) && graph.weight(node) < Infinity;
  const away = (node: number): number => flatDistance(graph.position(from), graph.position(node));
  const nearby = reachable(graph, from, Infinity, { maxNodes: taken.size + 1 });
  return (
    [...nearby.keys()].find(isFree) ??
    Array.from(floorsOf(terrain))
      .filter(isFree)
      .sort((a, b) => away(a) - away(b))[0] ??
    from
  );
}

function arrived(kept: readonly EntityData[], places: ReadonlyMap<string, Place>): EntityData[] {
  const holders = new Map(kept.map(({ id, holder }) => [id, holder]));
  const nodeOf = (id: string | null | undefined): number =>
    id ? (places.get(id)?.at ?? nodeOf(holders.get(id))) : OFF_BOARD;
  return kept.map((entity) =>
    amended(entity, {
      at: nodeOf(entity.id),
      facing: normalFacing(places.get(entity.id)?.facing ?? entity.facing),
      altitude: 0,
      vantage: null,
      route: null,
      emote: null,
    }),
  );
}

/** A side keeps its log, and its names for what it is sure to know at once. Other names would tell whom the game has kept. */
function sideOnNextFloor(side: SideData, state: Pick<WorldState, "rules" | "store">): SideData {
  const { name, view, aliases, planner } = side;
  const own = state.store.all().filter((entity) => entity.side === name && entity.at !== OFF_BOARD);
  const known = new Set([...own, ...offBoardKnownTo(state, name)].map(({ id }) => id));
  return {
    name,
    seatTicks: side.seatTicks,
    view: view && {
      entities: [],
      sight: [],
      log: view.log.map((notice) => ({ ...notice, about: null, at: null })),
      cues: view.cues ?? [],
      tick: view.tick,
    },
    aliases: aliases.filter(([id, , isRetired]) => !isRetired && known.has(id)),
    expected: [],
    planner: {
      nextId: planner.nextId,
      stacks: planner.stacks.map(([seat]) => [seat, { queued: [], undone: [] }]),
      work: [],
    },
  };
}
