/**
 * What an actor perceives, worked out the plain way: every sense on every entity, on a copy of the world. It shares
 * nothing with `engine/perception`, so that a mistake there cannot hide itself.
 */

import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Sense } from "../../engine/definition/sense.ts";
import type { Match } from "../../engine/match.ts";
import { PUBLIC } from "../../engine/perception/view.ts";
import type { AnnouncedEvent } from "../../engine/world/announcement.ts";
import type { Change, ChangeSet } from "../../engine/world/change-set.ts";
import type { Entity } from "../../engine/world/entity.ts";
import type { EntityData } from "../../engine/world/entity-data.ts";
import { EntityStore } from "../../engine/world/entity-store.ts";
import { type GroundData, wholeGround } from "../../engine/world/ground.ts";
import { ImaginedState } from "../../engine/world/imagined-state.ts";
import type { Rules } from "../../engine/world/rules.ts";
import type { World } from "../../engine/world/world.ts";

const grounds = new WeakMap<object, GroundMap | undefined>();

/** Made once for each state of the ground, as a terrain is slow to build. */
function groundOn(rules: Rules, patches: GroundData): GroundMap | undefined {
  const ground = grounds.get(patches ?? rules) ?? wholeGround(rules, patches);
  grounds.set(patches ?? rules, ground);
  return ground;
}

/** What happened since the last perception. */
export class Moment {
  readonly world: World;
  /** On the board and off it. */
  readonly entities: readonly Entity[];
  readonly events: readonly AnnouncedEvent[];
  /** Those that were removed, as they last were. */
  readonly removed: readonly Entity[];
  readonly #changes: readonly Change[];
  readonly #state: ImaginedState;

  constructor(match: Match, changeSets: readonly ChangeSet[] = []) {
    const { rules } = match.side(PUBLIC).viewState;
    const { entities, ground } = match.facts;
    const store = new EntityStore(entities).setGround(groundOn(rules, ground));
    const state = new ImaginedState(rules, store, match.turns);
    this.#state = state;
    this.#changes = changeSets.flatMap(({ changes }) => changes);
    this.world = state.world;
    this.entities = state.handles.all;
    this.events = changeSets.flatMap(({ events }) => events);
    this.removed = this.#changes.flatMap(({ before, after }) =>
      before && !after ? [state.handles.ofRemoved(before)] : [],
    );
  }

  /** The record of an entity that is there, or was just removed. */
  recordOf({ id }: Entity): EntityData | undefined {
    return this.#state.store.get(id) ?? this.#changes.findLast((change) => change.id === id)?.before;
  }

  stepped({ id }: Entity, on: ReadonlySet<number>): boolean {
    return this.#changes.some(
      ({ before, after }) =>
        after?.id === id && before !== undefined && before.at !== after.at && on.has(after.at),
    );
  }
}

/** Whether an entity off the board may be known to a side: to one of its seats, or with none named to any. */
export function mayKnowOffBoard(entity: Entity, side: string, seat?: number): boolean {
  if (entity.holder) return mayKnowOffBoard(entity.holder, side, seat);
  const { offBoard } = entity.kind;
  if (!entity.isOffBoard || offBoard === "secret") return false;
  if (offBoard === "public") return true;
  return (
    entity.side === side &&
    (offBoard === "own" || (entity.seat !== undefined && entity.seat === (seat ?? entity.seat)))
  );
}

export class NaiveSenses {
  /** The nodes of which the actor can tell what is there. */
  readonly covered: ReadonlySet<number>;
  readonly #moment: Moment;
  readonly #body: Entity;
  readonly #senses: readonly { readonly sense: Sense; readonly nodes: ReadonlySet<number> }[];

  constructor(moment: Moment, body: Entity) {
    this.#moment = moment;
    this.#body = body;
    const isSenseless = body.suffers("stunned") || (body.isOffBoard && !body.kind.per);
    this.#senses = (isSenseless ? [] : body.kind.senses).map((sense) => ({
      sense,
      nodes: new Set(sense.covers?.(body, moment.world) ?? []),
    }));
    this.covered = new Set([
      ...(body.isOffBoard ? [] : [body.at]),
      ...this.#senses.flatMap(({ sense, nodes }) => (sense.tags ? [] : [...nodes])),
    ]);
  }

  /** `tracked` has the ids of those that it perceived a moment ago. */
  perceives(other: Entity, tracked: ReadonlySet<string> = new Set()): boolean {
    const body = this.#body;
    const carrier = other.holder ?? other;
    if (other.isOffBoard) return false;
    if (other.id === body.id || carrier === body) return true;
    const isOverhead = carrier.altitude > body.altitude + body.height;
    if (other.at === body.at && !isOverhead && !body.suffers("stunned")) return true;
    return this.#senses.some(
      ({ sense, nodes }) =>
        (nodes.has(other.at) && this.#finds(sense, other)) ||
        (carrier.kind.roams &&
          tracked.has(carrier.id) &&
          isFor(sense, other) &&
          sense.retains?.(body, carrier, this.#moment.world)),
    );
  }

  /** Whether one of its triggers caught another in passing. */
  caught(other: Entity): boolean {
    return this.#senses.some(
      ({ sense, nodes }) => sense.triggers && this.#moment.stepped(other, nodes) && this.#finds(sense, other),
    );
  }

  hears({ audience, at }: AnnouncedEvent): boolean {
    if (at === null || typeof audience === "string" || !("earshot" in audience)) return false;
    return this.#senses.some(({ sense: { earshot } }) => {
      const range = earshot === undefined ? -1 : audience.earshot + earshot;
      return range >= 0 && this.#moment.world.earshot(at, range).has(this.#body.at);
    });
  }

  #finds(sense: Sense, other: Entity): boolean {
    const carrier = other.holder?.isOffBoard === false ? other.holder : other;
    const strength = sense.strength?.(this.#body, carrier, this.#moment.world) ?? 1;
    return isFor(sense, other) && strength > 0;
  }
}

function isFor({ tags }: Sense, entity: Entity): boolean {
  return tags?.some((tag) => entity.tags.includes(tag)) ?? true;
}
