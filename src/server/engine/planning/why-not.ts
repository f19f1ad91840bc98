/** Finds the refusal that a player should read, where `usable` has only said no. */
import type { Coroutine } from "../../../../shared/coroutine.ts";
import type { Json } from "../../../../shared/json.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import type { Reason, Subject } from "../../../../shared/protocol/usable.ts";
import { linksFrom } from "../../../../shared/space/index.ts";
import { type CommandDefinition, isFor } from "../definition/command.ts";
import type { Entity } from "../world/entity.ts";
import { Candidates, commandsFor } from "./candidates.ts";
import type { Draft } from "./draft.ts";

/** How many mixes of one command's inputs are tried, the nearest targets first. */
const SAMPLE = 12;

/** These say that the command suits its target, so it is likelier to have been meant than one with another refusal. */
const FOR_NOW: ReadonlySet<string> = new Set(["no-points", "too-far", "no-way"]);

/** These say that the target is none for this command. That is no reason to give, unless the player has picked it. */
const NO_TARGET: ReadonlySet<string> = new Set(["wrong-target", "friend", "unwilling"]);

/** Null if there is nothing to try, or if something that was tried is accepted. */
export function* reasonOn(draft: Draft, actorId: string, subject: Subject): Coroutine<Reason | null> {
  const actor = draft.state.handles.get(actorId);
  if (!actor) return null;
  if ("type" in subject) {
    const definition = draft.state.rules.game.commands.get(subject.type);
    if (definition && !isFor(definition, actor))
      return wrongActor(draft, { type: subject.type, actor: actorId });
    return definition
      ? yield* commonestRefusal(draft, actor, subject.type, definition, subject.inputs)
      : null;
  }
  const reasons: Reason[] = [];
  for (const [type, definition] of commandsFor(draft.state, actor)) {
    const candidates: Candidates = new Candidates(draft.state, actor, definition);
    const [first = ""] = candidates.names;
    if (definition.input?.[first]?.picks !== "entity") continue;
    if (!candidates.of(first, { type, actor: actorId }).includes(subject.on)) continue;
    const reason = yield* commonestRefusal(draft, actor, type, definition, { [first]: subject.on });
    if (!reason) return null;
    reasons.push(reason);
  }
  return reasons.find(({ code }) => FOR_NOW.has(code)) ?? reasons[0] ?? null;
}

/** A command's callbacks may rely on its `by`, so none is run for another actor. */
function wrongActor(draft: Draft, command: CommandData): Reason | null {
  const result = draft.attempt(command);
  return result.ok ? null : { command, code: result.code, message: result.message };
}

/** Only the values that are `given` are tried for those inputs. */
function* commonestRefusal(
  draft: Draft,
  actor: Entity,
  type: string,
  definition: CommandDefinition,
  given: Readonly<Record<string, Json>> = {},
): Coroutine<Reason | null> {
  const candidates: Candidates = new Candidates(draft.state, actor, definition, (values, name, { picks }) =>
    Object.hasOwn(given, name) ? [given[name] ?? null] : likeliestFirst(draft, actor, values, picks),
  );
  const hasTarget = Object.keys(given).some((name) => definition.input?.[name]?.picks === "entity");
  const reasons: Reason[] = [];
  let tried = 0;
  for (const command of candidates.mixes({ type, actor: actor.id })) {
    yield;
    if (++tried > SAMPLE) break;
    if (!command) continue;
    const result = draft.attempt(command);
    if (result.ok) return null;
    const { code, message } = result;
    if (hasTarget || !NO_TARGET.has(code)) reasons.push({ command, code, message });
  }
  const countOf = ({ code }: Reason): number => reasons.filter((each) => each.code === code).length;
  return reasons.toSorted((a, b) => countOf(b) - countOf(a))[0] ?? null;
}

/** A command that can be used nowhere may list no node, and then says why of any. */
function likeliestFirst(
  { state }: Draft,
  actor: Entity,
  values: readonly Json[],
  picks?: string,
): readonly Json[] {
  if (actor.isOffBoard || (picks !== "node" && picks !== "entity")) return values;
  const { graph } = state.world.terrain;
  const others = values.filter((value) => value !== actor.id && value !== actor.at);
  if (picks === "node" && others.length === 0) return [...linksFrom(graph, actor.at).keys()];
  const distanceTo = (value: Json): number =>
    actor.distanceTo(typeof value === "number" ? value : (state.handles.get(String(value)) ?? actor));
  return others
    .map((value) => ({ value, away: distanceTo(value) }))
    .sort((a, b) => a.away - b.away)
    .map(({ value }) => value);
}
