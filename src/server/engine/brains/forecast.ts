/**
 * What the actors in a side's sight mean to do in their next turn: their own brains, run together in a world made of
 * what the side knows and what they remember. The side's own actors are left out, as it has yet to move them. No dice
 * are rolled and no hidden colleague is imagined, so the result gives away neither the seed nor another guard.
 */

import { sameJson } from "../../../../shared/json.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Forecast, SideKnowledge } from "../perception/intents.ts";
import { type KnownTurns, knownTurns } from "../turns/order.ts";
import type { TurnData } from "../turns/turns.ts";
import type { EntityData } from "../world/entity-data.ts";
import { EntityStore } from "../world/entity-store.ts";
import { ImaginedState } from "../world/imagined-state.ts";
import type { BrainController } from "./brain-controller.ts";
import type { BrainData, BrainEnvironment } from "./brain-runner.ts";
import { asPresent, forecastGround, forecastWorld } from "./forecast-world.ts";
import { type PlayedTick, playBrains } from "./imagined-turn.ts";

/** Something that an actor did not know of, and the tick in which it first perceives it. */
interface Surprise {
  readonly id: string;
  readonly tick: number;
  /** What it took to be there instead, if that is a thing. */
  readonly belief: EntityData | undefined;
}

/** Each costs a run of the brain, and one that walks into a full room meets any number. */
const SURPRISES_TRIED = 6;

export function forecast(
  brains: BrainController,
  turns: TurnData,
  knowledge: SideKnowledge,
): Map<string, Forecast> {
  return new SideForecast(brains, turns, knowledge).byActor();
}

class SideForecast {
  readonly #environment: BrainEnvironment;
  readonly #turns: KnownTurns;
  readonly #knowledge: SideKnowledge;
  readonly #minds: readonly BrainData[];
  readonly #world: ReadonlyMap<string, EntityData>;
  readonly #ground: GroundMap | undefined;
  readonly #played: ReadonlyMap<string, readonly PlayedTick[]>;

  constructor(brains: BrainController, turns: TurnData, knowledge: SideKnowledge) {
    const { real } = brains.environment;
    this.#environment = brains.environment;
    this.#turns = knownTurns(
      new ImaginedState(
        real.rules,
        new EntityStore(turns.initiative && knowledge.entities).setGround(knowledge.ground),
        turns,
      ),
      turns,
      knowledge.order,
    );
    this.#knowledge = knowledge;
    this.#minds = knowledge.entities.flatMap(({ id, kind, lostAt }) =>
      lostAt === null && real.rules.kind(kind).showsIntent ? (brains.of(id)?.toJSON() ?? []) : [],
    );
    this.#world = forecastWorld(real, knowledge, this.#minds);
    this.#ground = forecastGround(real, knowledge, this.#minds);
    this.#played = this.#play(this.#minds, this.#world.values());
  }

  byActor(): Map<string, Forecast> {
    return new Map(this.#minds.map((mind) => [mind.id, this.#forecastOf(mind)]));
  }

  #forecastOf(mind: BrainData): Forecast {
    const { rules } = this.#environment.real;
    const played = this.#played.get(mind.id) ?? [];
    const noticed = this.#noticedBy(mind, played);
    const noticesIn = (tick: number): string[] =>
      noticed.flatMap((each) => (each.tick === tick ? each.id : []));
    const tracked = mind.memory.entities.filter(
      ({ kind, lostAt }) => lostAt === null && rules.kind(kind).isActor,
    );
    return {
      ticks: played.map(({ self, others }, tick) => ({ self, others, notices: noticesIn(tick) })),
      tracks: tracked.map(({ id }) => id),
    };
  }

  /**
   * He is run a second time, alone and without the surprises. The cause is the last of them before the two runs part
   * that would change his course by itself: a colleague in his way parts the runs too, whatever he has just seen.
   */
  #noticedBy(mind: BrainData, played: readonly PlayedTick[]): Surprise[] {
    const surprises = this.#surprisesFor(mind, played);
    if (surprises.length === 0) return [];
    const otherwise = this.#playAlone(mind, surprises);
    const parting = played.findIndex(
      ({ self }, tick) => !looksAlike(self.after, otherwise[tick]?.self.after),
    );
    const latest = surprises.filter(({ tick }) => tick <= parting).sort((a, b) => b.tick - a.tick);
    const causes = latest
      .slice(0, SURPRISES_TRIED)
      .filter((each) => !isSameCourse(this.#playAlone(mind, surprises, each), otherwise));
    return causes.filter(({ tick }) => causes.every((other) => other.tick <= tick));
  }

  /** With things as he believed them to be, but for the surprise that is `kept`. */
  #playAlone(mind: BrainData, surprises: readonly Surprise[], kept?: Surprise): PlayedTick[] {
    const believed = new Map(this.#world);
    for (const id of this.#played.keys()) if (id !== mind.id && id !== kept?.id) believed.delete(id);
    for (const { id, belief } of surprises.filter((each) => each !== kept)) {
      if (belief) believed.set(id, asPresent(belief));
      else believed.delete(id);
    }
    return this.#play([mind], believed.values()).get(mind.id) ?? [];
  }

  #surprisesFor({ id: self, memory }: BrainData, played: readonly PlayedTick[]): Surprise[] {
    const { briefing, real } = this.#environment;
    const beliefs = new EntityStore(memory.entities, briefing, memory.masked);
    return this.#knowledge.entities.flatMap(({ id, side, holder, kind }) => {
      const [actual, belief] = [this.#world.get(id), beliefs.get(id)];
      if (!actual || id === self || holder !== null || side === this.#knowledge.side) return [];
      // A colleague on his round is no surprise, wherever he was last seen. One who is down is.
      const isNews = this.#played.has(id)
        ? !sameJson(actual.effects, belief?.effects ?? {})
        : differs(actual, belief);
      const tick = isNews ? played.findIndex(({ perceived }) => perceived.has(id)) : -1;
      return tick < 0 ? [] : [{ id, tick, belief: real.rules.kind(kind).roams ? undefined : belief }];
    });
  }

  #play(minds: readonly BrainData[], entities: Iterable<EntityData>): Map<string, PlayedTick[]> {
    const store = new EntityStore(entities).setGround(this.#ground);
    return playBrains(this.#environment, this.#turns, this.#knowledge.side, minds, store);
  }
}

/** In what both records hold: each may have fields that the other's owner may not know. */
function differs(actual: EntityData, belief: EntityData | undefined): boolean {
  if (!belief || actual.at !== belief.at || !sameJson(actual.effects, belief.effects)) return true;
  return Object.entries(belief.fields).some(
    ([name, value]) => name in actual.fields && !sameJson(value, actual.fields[name]),
  );
}

/** Whether two runs differ in pace at most, as when a door on his way is open and he had thought it shut. */
function isSameCourse(a: readonly PlayedTick[], b: readonly PlayedTick[]): boolean {
  const [first, second] = [stepsOf(a), stepsOf(b)];
  // To stand where he would have walked, or to turn on the spot, is more than a change of pace.
  if (first.length === 0 || second.length === 0)
    return a.every(({ self }, tick) => looksAlike(self.after, b[tick]?.self.after));
  return sameJson(startlesOf(a), startlesOf(b)) && first.every((at, step) => at === (second[step] ?? at));
}

function stepsOf(ticks: readonly PlayedTick[]): number[] {
  return ticks.flatMap(({ self: { before, after } }) => (after.at === before.at ? [] : after.at));
}

/** Where he begins to show an emote. */
function startlesOf(ticks: readonly PlayedTick[]): number[] {
  return ticks.flatMap(({ self: { before, after } }) => (after.emote && !before.emote ? after.at : []));
}

function looksAlike(entity: EntityData, other: EntityData | undefined): boolean {
  return !other || (entity.at === other.at && entity.facing === other.facing && entity.emote === other.emote);
}
