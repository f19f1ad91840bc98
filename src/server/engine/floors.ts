/** Entering a floor makes the data of a new match out of the old one's. What is not named here is forgotten. */
import { frozen, type Json } from "../../../shared/json.ts";
import { OFF_BOARD } from "../../../shared/protocol/frame.ts";
import { floorsOf, normalFacing, reachable } from "../../../shared/space/index.ts";
import { allKindsOf } from "./definition/game.ts";
import type { Level, Placement } from "./definition/level.ts";
import type { MatchData } from "./match-data.ts";
import type { MatchContext } from "./match-parts.ts";
import type { SideData } from "./perception/side.ts";
import { placedEntities, sidesOf } from "./setup.ts";
import { amended, type EntityData } from "./world/entity-data.ts";
import { EntityStore } from "./world/entity-store.ts";
import { offBoardKnownTo } from "./world/off-board.ts";
import { missingSoles } from "./world/owners.ts";
import { Rules } from "./world/rules.ts";
import type { WorldState } from "./world/world-state.ts";

/** A game's `nextFloor`, as plain data. The match enters that floor on a tick of its own, so that the last step is seen first. */
export interface Departure {
  readonly level: string;
  readonly keep: readonly string[];
  readonly options: Json;
  /** The turn has only just begun, and begins again on the next floor under the same number. */
  readonly isTurnUnplayed: boolean;
}

export function departureFrom(
  { rules, secrets, world }: WorldState,
  isTurnUnplayed: boolean,
): Departure | undefined {
  const { hooks } = rules.game;
  if (!hooks.nextFloor) return undefined;
  try {
    const next = secrets.openFor(() => hooks.nextFloor?.(world));
    if (!next) return undefined;
    if (!Array.isArray(next.keep))
      throw new TypeError("`nextFloor` must say who comes along, as in { level, keep: world.all(hero) }.");
    const options = frozen(next.options ?? null, "The options of a floor");
    return { level: next.level, keep: next.keep.map(({ id }) => id), options, isTurnUnplayed };
  } catch (error) {
    rules.onFault(error);
    return undefined;
  }
}

/** Undefined, with the fault reported, if the level cannot be made. */
export function nextFloorOf(
  context: MatchContext,
  data: MatchData,
  departure: Departure,
): MatchData | undefined {
  const { game, levelFor, onFault } = context;
  const request = { floor: (data.turns.floor ?? 1) + 1, options: departure.options };
  try {
    if (!levelFor) throw new Error("This match was given no way to make a level.");
    const level = levelFor(game, departure.level, context.level.seed ?? data.seed, request);
    return movedTo(level, request.floor, data, departure, new Rules(game, level, onFault));
  } catch (error) {
    onFault(error);
    return undefined;
  }
}

function movedTo(level: Level, floor: number, data: MatchData, { keep }: Departure, rules: Rules): MatchData {
  const isStart = ({ kind }: Placement): boolean => rules.kind(kind).player;
  const placed = placedEntities(rules, level, floor).filter(({ kind }) => !rules.kind(kind).player);
  const kept = arrived(keptOf(data.entities, keep, rules), level.placements.filter(isStart), placed, rules);
  const seats = data.turns.seats.map(({ side }) => side);
  const sides = [...new Set([...data.turns.sides, ...sidesOf(rules.game, seats, placed)])];
  const turns = { ...data.turns, sides, floor };
  const store = new EntityStore([...kept, ...placed, ...missingSoles(allKindsOf(rules.game), turns, kept)]);
  return {
    ...data,
    level: { ...level, placements: [] },
    departure: undefined,
    ground: undefined,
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
function arrived(
  kept: readonly EntityData[],
  starts: readonly Placement[],
  placed: readonly EntityData[],
  rules: Rules,
): EntityData[] {
  const travellers = kept
    .filter(({ at, holder }) => at !== OFF_BOARD && holder === null)
    .sort((a, b) => (a.seat ?? Number.MAX_SAFE_INTEGER) - (b.seat ?? Number.MAX_SAFE_INTEGER));
  const sideOf = (start: Placement): string | null => start.side ?? rules.kind(start.kind).side;
  const free = new Set(starts.toSorted((a, b) => a.at - b.at));
  const places = new Map<string, Pick<Placement, "at" | "facing">>();
  for (const mindsKind of [true, false]) {
    for (const { id, kind, side } of travellers.filter((each) => !places.has(each.id))) {
      const start = [...free].find((each) => sideOf(each) === side && (!mindsKind || each.kind === kind));
      if (start && free.delete(start)) places.set(id, start);
    }
  }
  for (const { id, side } of travellers.filter((each) => !places.has(each.id))) {
    const { at = floorsOf(rules.terrain)[0] ?? 0 } =
      starts.find((each) => sideOf(each) === side) ?? starts[0] ?? {};
    const taken = new Set([...placed, ...places.values()].map((each) => each.at));
    const nearby = reachable(rules.terrain.graph, at, Infinity, { maxNodes: taken.size + 1 });
    places.set(id, { at: [...nearby.keys()].find((node) => !taken.has(node)) ?? at });
  }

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
    ...side,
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
