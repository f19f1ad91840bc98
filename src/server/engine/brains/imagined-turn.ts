import type { ForecastTick } from "../perception/intents.ts";
import { TickEvents } from "../perception/tick-events.ts";
import type { Controller } from "../resolving/controller.ts";
import { lookAhead } from "../resolving/look-ahead.ts";
import { isActing } from "../turns/acting.ts";
import type { KnownTurns } from "../turns/order.ts";
import { copyOfTurns } from "../turns/turns.ts";
import type { Entity } from "../world/entity.ts";
import type { EntityData } from "../world/entity-data.ts";
import type { EntityStore } from "../world/entity-store.ts";
import { ImaginedState } from "../world/imagined-state.ts";
import { BrainController } from "./brain-controller.ts";
import type { BrainData, BrainEnvironment } from "./brain-runner.ts";

/** One tick of an actor's side. */
export interface PlayedTick extends Omit<ForecastTick, "notices"> {
  /** The ids of those that it perceives afterwards. */
  readonly perceived: ReadonlySet<string>;
}

/** Notes who asks for a roll. What such an actor does next is anyone's guess. */
class ForecastState extends ImaginedState {
  readonly rolled = new Set<string>();

  override random(actor: string): number {
    this.rolled.add(actor);
    return super.random(actor);
  }
}

/** Runs copies of some brains on a store, which they change, until `side` next plans. Returns their ticks by id, each up to its first roll. */
export function playBrains(
  { real, briefing }: BrainEnvironment,
  turns: KnownTurns,
  side: string,
  minds: readonly BrainData[],
  store: EntityStore,
): Map<string, PlayedTick[]> {
  const clock = copyOfTurns(turns.data);
  const state = new ForecastState(real.rules, store, clock, { layout: real.layout });
  const { rules } = state;
  const withoutHiddenColleagues = (mind: BrainData): BrainData => {
    const isHidden = ({ id, kind, side }: EntityData): boolean =>
      rules.kind(kind).roams && side === store.get(mind.id)?.side && !store.get(id);
    return {
      ...mind,
      memory: { ...mind.memory, entities: mind.memory.entities.filter((each) => !isHidden(each)) },
    };
  };
  const brains = new BrainController(
    { real: state, briefing, onDecision: undefined },
    minds.map(withoutHiddenColleagues),
  );
  const played = new Map(minds.map(({ id }) => [id, [] as PlayedTick[]]));
  const controllerOf = ({ id }: Entity): Controller | undefined =>
    played.has(id) && !state.rolled.has(id) ? brains : undefined;

  const selves = new Map(store.records(played.keys()).map((self) => [self.id, self]));
  for (const { acted, changeSets } of lookAhead(state, { ...turns, data: clock }, side, {
    controllerOf,
    isBusy: () => false,
  })) {
    brains.sense(new TickEvents(state, changeSets, acted));
    for (const [id, before] of selves) {
      const [after, body] = [store.get(id), state.handles.get(id)];
      if (!after || !body || state.rolled.has(id) || !isActing(acted, body)) continue;
      const others = changeSets
        .flatMap(({ actor, changes }) => (actor?.id === id ? changes : []))
        .filter((change) => change.id !== id);
      const inSight = brains.of(id)?.memory.state.store.own.filter(({ lostAt }) => lostAt === null) ?? [];
      played
        .get(id)
        ?.push({ self: { before, after }, others, perceived: new Set(inSight.map((each) => each.id)) });
      selves.set(id, after);
    }
  }
  return played;
}
