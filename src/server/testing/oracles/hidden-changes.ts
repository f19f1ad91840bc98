/** The ways in which the second of two worlds is made to differ. None touches what the side perceives. */

import type { Json } from "../../../../shared/json.ts";
import type { Match } from "../../engine/match.ts";
import type { Entity } from "../../engine/world/entity.ts";
import type { Random } from "../random.ts";
import { reshape } from "./hidden-ground.ts";
import type { Reader } from "./knowledge-log.ts";

interface Scope extends Reader {
  readonly match: Match;
  readonly perceives: (entity: Pick<Entity, "id">) => boolean;
  readonly random: Random;
}

/** Says what it did. Undefined if it found nothing to do. */
type HiddenChange = (scope: Scope) => string | undefined;

const HIDDEN_CHANGES: readonly HiddenChange[] = [
  remove,
  relocate,
  wound,
  spawn,
  alterSecret,
  opponentPlans,
  opponentPlans,
];

/** For a game that has more than pieces. */
const OFF_BOARD_CHANGES: readonly HiddenChange[] = [
  alterOffBoard,
  alterOffBoard,
  createOffBoard,
  removeOffBoard,
  alterTeammates,
];

/** Makes one of the changes that can be made, and says which. */
export function changeInSecret(scope: Scope): string | undefined {
  const { hasSeatFrames, ground } = scope.match.side(scope.side).viewState.rules.game;
  for (const change of scope.random.shuffled([
    ...HIDDEN_CHANGES,
    ...(hasSeatFrames ? OFF_BOARD_CHANGES : []),
    ...(ground === "fixed" ? [] : [reshape, reshape, reshape]),
  ])) {
    const done = change(scope);
    if (done !== undefined) return done;
  }
  return undefined;
}

function remove(scope: Scope): string | undefined {
  const entity = unseenIn(scope);
  if (entity) scope.match.intervene((world) => world.remove(entity));
  return entity && `${entity.id} is removed`;
}

function relocate(scope: Scope): string | undefined {
  const entity = unseenIn(scope);
  const node = entity && hidingPlace(scope);
  if (!entity || node === undefined) return undefined;
  scope.match.intervene(() => {
    entity.at = node;
  });
  return `${entity.id} is on node ${node}`;
}

function spawn(scope: Scope): string | undefined {
  const model = unseenIn(scope);
  const node = model && hidingPlace(scope);
  if (!model || node === undefined) return undefined;
  scope.match.intervene(
    (world) => void world.spawn(model.kind, node, model.side === null ? undefined : model),
  );
  return `a ${model.kind.name} is spawned on node ${node}`;
}

function wound(scope: Scope): string | undefined {
  const entity = unseenIn(scope);
  return entity && alter(scope, entity, ["public", "own"]);
}

function alterSecret(scope: Scope): string | undefined {
  const entity = scope.random.pick(scope.match.world.all().filter(({ kind }) => kind.fields.size > 0));
  return entity && alter(scope, entity, entity.side === scope.side ? ["secret"] : ["secret", "own", "seat"]);
}

function alterOffBoard(scope: Scope): string | undefined {
  const entity = scope.random.pick(
    everyoneIn(scope).filter(({ isOffBoard, kind }) => isOffBoard && kind.fields.size > 0),
  );
  if (!entity) return undefined;
  if (!scope.perceives(entity)) return alter(scope, entity, ["public", "own", "seat", "secret"]);
  return alter(scope, entity, entity.side === scope.side ? ["secret"] : ["secret", "own", "seat"]);
}

function createOffBoard(scope: Scope): string | undefined {
  const model = unknownOffBoard(scope);
  if (!model?.kind.offBoard) return undefined;
  scope.match.intervene((world) => {
    const copy = world.create(model.kind, model);
    if (model.holder) world.give(model.holder, copy);
  });
  return `there is another ${model.kind.name} like ${model.id}`;
}

function removeOffBoard(scope: Scope): string | undefined {
  const entity = unknownOffBoard(scope);
  if (entity) scope.match.intervene((world) => world.remove(entity));
  return entity && `${entity.id} is removed`;
}

function alterTeammates(scope: Scope): string | undefined {
  const others = everyoneIn(scope).filter(
    ({ side, seat, kind }) => side === scope.side && seat !== scope.seat && kind.seatFields.length > 0,
  );
  const entity = scope.random.pick(others);
  return entity && alter(scope, entity, ["seat"]);
}

function everyoneIn({ match }: Scope): Entity[] {
  return match.facts.entities.flatMap(({ id }) => match.world.find(id) ?? []);
}

function unknownOffBoard(scope: Scope): Entity | undefined {
  return scope.random.pick(
    everyoneIn(scope).filter((each) => each.isOffBoard && !each.kind.per && !scope.perceives(each)),
  );
}

/** An opponent queues a command for an actor out of sight, and then leaves it, undoes it, or commits it. */
function opponentPlans({ match, side, perceives, random }: Scope): string | undefined {
  const actor = random.pick(
    match.world
      .all()
      .filter(
        (each) =>
          each.side !== side && match.mayPlan(each.seat ?? 0) && each.seat !== undefined && !perceives(each),
      ),
  );
  const alias = actor && match.side(actor.side ?? "").aliases.of(actor.id);
  if (actor?.seat === undefined || alias === undefined) return undefined;
  const command = random.pick(match.options(actor.seat, alias));
  if (!command) return undefined;
  match.apply(actor.seat, { type: "queue", command });
  const then = random.pick(["commit", "commit", "undo", "redo"] as const) ?? "undo";
  const isDone = match.apply(actor.seat, { type: then }).ok;
  return `seat ${actor.seat} queues ${JSON.stringify(command)}${isDone ? `, then ${then}` : ""}`;
}

/** Turns a flag over, takes one from a number that stays above 0, or drops the first of a list. */
function altered(value: Json | undefined): Json | undefined {
  if (typeof value === "number") return value + (value > 1 ? -1 : 1);
  if (typeof value === "boolean") return !value;
  return Array.isArray(value) && value.length > 0 ? value.slice(1) : undefined;
}

function alter(
  { match, random }: Scope,
  entity: Entity,
  visibilities: readonly string[],
): string | undefined {
  const { fields = {} } = match.facts.entities.find(({ id }) => id === entity.id) ?? {};
  const field = random.pick(
    [...entity.kind.fields].filter(
      ([name, { visibility }]) => visibilities.includes(visibility) && altered(fields[name]) !== undefined,
    ),
  );
  if (!field) return undefined;
  const [name, { visibility }] = field;
  const value = altered(fields[name]);
  match.intervene(
    () => void Object.assign(visibility === "secret" ? entity.secret : entity, { [name]: value }),
  );
  return `${entity.id} has ${name} ${JSON.stringify(value)}`;
}

/** As often as not one that is hidden on a node in sight, such as behind cover, if there is one. */
function unseenIn({ match, side, perceives, random }: Scope): Entity | undefined {
  const { sight } = match.side(side).view;
  const unseen = match.world.all().filter((entity) => !perceives(entity) && !entity.holder);
  const inCover = unseen.filter(({ at }) => sight.includes(at));
  return random.pick(inCover.length > 0 && random.happens(0.5) ? inCover : unseen);
}

/** A free node out of sight. */
function hidingPlace({ match, side, random }: Scope): number | undefined {
  const { world } = match;
  const { sight } = match.side(side).view;
  const tries = Array.from({ length: 30 }, () => random.below(world.terrain.graph.size));
  return tries.find(
    (node) => world.terrain.ground(node) === "floor" && !sight.includes(node) && world.at(node).length === 0,
  );
}
