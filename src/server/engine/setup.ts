import type { LobbyPicks } from "../../../shared/protocol/choice.ts";
import { sharedTerrain } from "../../../shared/space/terrain/terrain-of.ts";
import { allKindsOf, type Game } from "./definition/game.ts";
import { type Lore, loreOf } from "./definition/knowledge.ts";
import type { Level, Placement } from "./definition/level.ts";
import { withDefaults } from "./definition/lobby.ts";
import type { MatchData } from "./match-data.ts";
import type { SideData } from "./perception/side.ts";
import { PUBLIC } from "./perception/view.ts";
import { Dice } from "./resolving/dice.ts";
import { NO_DRAWS } from "./resolving/match-dice.ts";
import { type SeatProfile, setProfile } from "./seat-profile.ts";
import { SetupState, seatsOf } from "./setup-state.ts";
import { type AnnouncedEvent, isReveal } from "./world/announcement.ts";
import { type EntityData, idFor, placeOnFloor } from "./world/entity-data.ts";
import { EntityStore } from "./world/entity-store.ts";
import { dataOfGround, wholeGround } from "./world/ground.ts";
import { newEntity } from "./world/new-entity.ts";
import { missingSoles } from "./world/owners.ts";
import type { Rules } from "./world/rules.ts";

/** A level that has terrain only, filled from the seed by the game. Any other comes back as it is. */
export function furnished(game: Game, level: Level, seed: string): Level {
  if (level.placements.length > 0 || !game.hooks.furnish) return level;
  return { ...level, ...game.hooks.furnish(sharedTerrain(level.terrain), new Dice(seed).series("furnish")) };
}

/** The side of each seat: the game's, or else of each that the level has an actor for, going round the sides. */
export function seatSides(game: Game, { placements }: Level): string[] {
  if (game.seats) return game.seats.slice(0, game.info.maxPlayers);
  const counts = new Map<string, number>();
  const ranked = placements.flatMap((placement) => {
    const kind = game.kinds.get(placement.kind);
    const side = placement.side ?? kind?.side;
    if (!kind?.player || !side) return [];
    const rank = counts.get(side) ?? 0;
    counts.set(side, rank + 1);
    return [{ side, rank }];
  });
  const order = [...counts.keys()];
  ranked.sort((a, b) => a.rank - b.rank || order.indexOf(a.side) - order.indexOf(b.side));
  return ranked.slice(0, game.info.maxPlayers).map(({ side }) => side);
}

/** A seat as a match begins. */
export interface Seating {
  readonly side: string;
  /** The keys that its player learnt in earlier matches. */
  readonly lore: Lore;
  readonly profile?: SeatProfile | undefined;
}

/** The sides of so many seats, or the given ones if the level has room for them. */
export function sidesFor(game: Game, level: Level, players: number | readonly string[]): readonly string[] {
  const offered = seatSides(game, level);
  const sides = typeof players === "number" ? offered.slice(0, players) : players;
  const fits = sides.every((side) => seatsOf(side, sides).length <= seatsOf(side, offered).length);
  if (fits && sides.length > 0 && (typeof players !== "number" || sides.length === players)) return sides;
  throw new RangeError(`The level "${level.name}" cannot seat these players: ${players}.`);
}

interface Opening {
  readonly data: MatchData;
  /** What `setup` has revealed, which the sides are yet to be shown. */
  readonly reveals: readonly AnnouncedEvent[];
}

/** A match before its first turn. */
export function openingPosition(
  rules: Rules,
  level: Level,
  seed: string,
  seating: readonly Seating[],
  picks: Partial<LobbyPicks>,
): Opening {
  const { game } = rules;
  const seats = seating.map(({ side }) => side);
  const store = new EntityStore(placedEntities(rules, level, 1)).setGround(wholeGround(rules));
  const clock = {
    turn: 1,
    tick: 0,
    time: 0,
    seats: seats.map((side) => ({ side, turn: 1, ended: false, resigned: false })),
    sides: sidesOf(game, seats, store.all()),
    current: [],
    phase: [...game.phases.keys()][0],
  };
  const addSoles = (): void => {
    for (const sole of missingSoles(allKindsOf(game), clock, store.all())) store.set(sole.id, sole);
  };
  const { lobby = [] } = game.info;
  const picked = {
    match: withDefaults(lobby, "match", picks.match),
    seats: seats.map((_, seat) => withDefaults(lobby, "seat", picks.seats?.[seat])),
  };
  const state = new SetupState(new Dice(seed), rules, store, clock, { layout: level });
  addSoles();
  const { events } = state.transactions.run(undefined, () => {
    for (const [seat, { lore }] of seating.entries()) state.world.set(loreOf(seat), lore);
    for (const [seat, { profile }] of seating.entries()) setProfile(state.world, seat, profile);
    state.secrets.openFor(() => game.hooks.setup?.(state.world, seats.length, picked));
    state.deal();
  });
  clock.sides = sidesOf(game, seats, store.all());
  addSoles();

  const data = {
    seed,
    entities: store.all(),
    notes: state.transactions.variables,
    ground: dataOfGround(store.ground),
    briefing: [],
    minds: [],
    sides: [...new Set(seats), PUBLIC].map((side) => emptySide(side, seats)),
    outcome: null,
    draws: NO_DRAWS,
    turns: { ...clock, planning: false, running: false, lastPlanned: 1 },
  };
  return { data, reveals: events.filter(isReveal) };
}

export function placedEntities(rules: Rules, level: Level, floor: number): EntityData[] {
  const ids = new Set<string>();
  return level.placements.map((placement) => {
    const { kind, at } = placement;
    checkRoute(level, placement);
    if (rules.kind(kind).per)
      throw new RangeError(`The level "${level.name}" places a "${kind}", which is never on the board.`);
    const id = idFor(kind, placeOnFloor(at, floor), 0, (each) => ids.has(each));
    ids.add(id);
    return newEntity(id, rules.kind(kind), placement);
  });
}

/** Those that take turns: the seats', and then the brains'. */
export function sidesOf(
  { kinds }: Game,
  seats: readonly string[],
  entities: readonly EntityData[],
): string[] {
  const thinking = [...kinds.values()].filter(({ brain, player }) => brain && !player);
  const brainy = entities.filter(({ kind }) => kinds.get(kind)?.brain);
  return [...new Set([...seats, ...[...thinking, ...brainy].flatMap(({ side }) => side ?? [])])];
}

/** The readers check a file's routes, but none sees what `levelData` or `furnish` gives. */
function checkRoute({ name, routes }: Level, { kind, route }: Placement): void {
  if (route === undefined || Object.hasOwn(routes, route)) return;
  throw new RangeError(
    `The level "${name}" has no route "${route}", which a "${kind}" is to walk. Add it to \`routes\`, or remove the name.`,
  );
}

function emptySide(name: string, seats: readonly string[]): SideData {
  const stacks = seatsOf(name, seats).map((seat) => [seat, { queued: [], undone: [] }] as const);
  return { name, view: undefined, aliases: [], expected: [], planner: { nextId: 1, stacks, work: [] } };
}
