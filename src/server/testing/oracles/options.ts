/** Promise 6. All that `options` offers is accepted, and all that is accepted is offered, and the cheap questions agree. */

import { finish } from "../../../../shared/coroutine.ts";
import { type Json, sameJson } from "../../../../shared/json.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import { infoInPhase } from "../../../../shared/protocol/phase-info.ts";
import { usableFrom } from "../../../../shared/protocol/usable.ts";
import { nodesNear } from "../../../../shared/space/index.ts";
import { type CommandDefinition, isFor } from "../../engine/definition/command.ts";
import { listOf } from "../../engine/definition/target.ts";
import type { Match, MatchContext } from "../../engine/match.ts";
import { Candidates } from "../../engine/planning/candidates.ts";
import type { Entity } from "../../engine/world/entity.ts";
import type { WorldState } from "../../engine/world/world-state.ts";
import { fork } from "../inputs.ts";
import type { Random } from "../random.ts";
import { demand } from "./broken-promise.ts";

/** How many offered commands are queued, and how many others of each type are tried. */
const SAMPLE = { offered: 3, others: 120 };

export interface OptionsVerdict {
  /** How many commands were tried. */
  readonly tried: number;
  /** Commands with a bare target that accept more than they offer. That is allowed, and seldom meant. */
  readonly warnings: readonly string[];
}

export function checkOptions(
  context: MatchContext,
  match: Match,
  seat: number,
  random: Random,
): OptionsVerdict {
  const { planner } = match.side(match.turns.seats[seat]?.side ?? "");
  const { state } = planner.draft;
  const actor = random.pick(state.handles.actors.filter((entity) => entity.seat === seat));
  if (!actor) return { tried: 0, warnings: [] };
  const { commands, cut } = match.offers(seat, actor.id);

  const data = match.toJSON();
  const sample = Array.from({ length: SAMPLE.offered }, () => random.pick(commands) ?? []).flat();
  for (const command of sample) {
    const reply = fork(context, data).apply(seat, { type: "queue", command });
    demand(
      reply.ok,
      "truth",
      `${JSON.stringify(command)} is offered, and refused. ${reply.ok || reply.message}`,
    );
  }

  const offered = new Set(commands.map((command) => JSON.stringify(command)));
  const warnings: string[] = [];
  let tried = sample.length;
  for (const [type, definition] of cut ? [] : context.game.commands) {
    if (!isFor(definition, actor)) continue;
    const targets = Object.entries(definition.input ?? {}).filter(([, { optional }]) => !optional);
    const others = anyCommands({ type, actor: actor.id }, definition, state, actor, random);
    const extra = others.find(
      (command) => !offered.has(JSON.stringify(command)) && planner.check(seat, command).ok,
    );
    tried += others.length;
    if (!extra) continue;
    const lists = targets.map(([, target]) => listOf(target));
    // In real time a walk can be of any length, and only those of one turn are offered.
    if (lists.includes("reach") && match.policy.realTime) continue;
    demand(lists.includes(undefined), "truth", `${JSON.stringify(extra)} is accepted, and not offered.`);
    warnings.push(
      `The command "${type}" accepts targets that it does not offer. Give target.node a list, which binds, or refuse the others in its check.`,
    );
  }
  if (!cut) checkUsable(context, match, seat, actor.id, commands);
  if (!cut) for (const command of sample) checkNextInputs(match, seat, command, commands);
  checkReasons(context, match, seat, actor.id);
  return { tried, warnings };
}

/** `options` tries every candidate, and so is the plain twin of `usable`. */
function checkUsable(
  { game }: MatchContext,
  match: Match,
  seat: number,
  actor: string,
  options: readonly CommandData[],
): void {
  const { store } = match.side(match.turns.seats[seat]?.side ?? "").planner.draft.state;
  const { commands } = infoInPhase(game.info, match.turns.phase);
  for (const on of [undefined, ...store.ids]) {
    const { types, nodes, cut } = match.usable(seat, actor, on);
    const [given, expected] = [{ types, nodes }, usableFrom(commands, options, on)];
    demand(
      cut || sameJson(given, expected),
      "truth",
      `usable gives ${JSON.stringify(given)} for ${actor}${on ? ` on ${on}` : ""}, where options has ${JSON.stringify(expected)}.`,
    );
  }
}

/** An option can be built one input at a time, and at each the same values are offered as `options` has. */
function checkNextInputs(
  match: Match,
  seat: number,
  { type, actor, ...inputs }: CommandData,
  options: readonly CommandData[],
): void {
  let begun: CommandData = { type, actor };
  for (const [name, value] of Object.entries(inputs)) {
    const answer = finish(match.searchNextInput(seat, begun));
    const given = Object.entries(begun);
    const expected = new Set(
      options.filter((each) => given.every(([key, sent]) => each[key] === sent)).map((each) => each[name]),
    );
    const agrees =
      answer.ok && answer.input === name && (answer.cut || sameJson(answer.values, [...expected]));
    demand(
      agrees,
      "truth",
      `the candidates for "${name}" of ${JSON.stringify(begun)} are not those that options has.`,
    );
    begun = { ...begun, [name]: value };
  }
}

/** A reason is the very refusal that its command gets. */
function checkReasons({ game }: MatchContext, match: Match, seat: number, actor: string): void {
  const { planner } = match.side(match.turns.seats[seat]?.side ?? "");
  const entities = planner.draft.state.world.all().map(({ id }) => ({ on: id }));
  for (const subject of [...game.info.commands.map(({ type }) => ({ type })), ...entities]) {
    const answer = finish(match.searchReason(seat, actor, subject));
    if (!answer.ok || !answer.reason) continue;
    const { command, message } = answer.reason;
    const verdict = planner.check(seat, command);
    demand(
      !verdict.ok && verdict.message === message,
      "truth",
      `${JSON.stringify(command)} is said to be refused with "${message}", and is not.`,
    );
  }
}

/** Commands with any inputs of the right sort, whether they are candidates or not. */
function anyCommands(
  bare: CommandData,
  definition: CommandDefinition,
  state: WorldState,
  actor: Entity,
  random: Random,
): CommandData[] {
  const candidates = new Candidates(state, actor, definition);
  const domains = candidates.names.map((name) => {
    const { picks, after } = definition.input?.[name] ?? {};
    if (picks === "entity") return { name, values: random.shuffled(state.store.ids) };
    if (picks === "node") return { name, values: someNodes(state, actor, random) };
    return { name, values: after ? undefined : random.shuffled(candidates.of(name, bare)) };
  });
  const count = domains.reduce((product, { values }) => product * (values?.length ?? SAMPLE.others), 1);
  return Array.from({ length: Math.min(count, SAMPLE.others) }, (_, index) => {
    let command = bare;
    for (const { name, values = candidates.of(name, command) } of domains)
      command = {
        ...command,
        [name]: (domains.length === 1 ? values[index] : random.pick<Json>(values)) ?? "",
      };
    return command;
  });
}

/** In a random order. Of a large level's nodes, some near the actor and some from anywhere. */
function someNodes({ world }: WorldState, actor: Entity, random: Random): number[] {
  const { graph } = world.terrain;
  const near = actor.isOffBoard ? [] : nodesNear(graph, graph.position(actor.at), 7);
  const anywhere = Array.from({ length: SAMPLE.others / 2 }, () => random.below(graph.size));
  return random.shuffled([...new Set([...near, ...anywhere])]);
}
