import type { Coroutine } from "../../../../shared/coroutine.ts";
import type { Json } from "../../../../shared/json.ts";
import type { CommandData } from "../../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import { infoInPhase } from "../../../../shared/protocol/phase-info.ts";
import { type NextInput, type Usable, walkAmong } from "../../../../shared/protocol/usable.ts";
import { linksFrom } from "../../../../shared/space/index.ts";
import { situationOf } from "../commands/command.ts";
import type { CommandDefinition } from "../definition/command.ts";
import type { DraftSituation } from "../definition/shortcut.ts";
import { listOf } from "../definition/target.ts";
import type { Entity } from "../world/entity.ts";
import { Candidates, commandsFor } from "./candidates.ts";
import type { Draft } from "./draft.ts";
import { Trial } from "./trial.ts";

export interface UsableAnswer extends Usable {
  /** Whether a limit was reached, so that there may be more. */
  readonly cut: boolean;
}

/** Most trials take less time than a pause does. */
const TRIALS_PER_STEP = 8;

export const NOTHING_USABLE: UsableAnswer = { types: [], nodes: [], cut: false };

const NO_INPUT: NextInput = { input: null, values: [], choices: [], cut: false };

/** What `offersOn` would show to be usable, at all or on one entity, without trying every candidate. */
export function* usableOn(draft: Draft, actorId: string, on?: string): Coroutine<UsableAnswer> {
  const { handles, rules, clock } = draft.state;
  const actor = handles.get(actorId);
  if (!actor) return NOTHING_USABLE;
  const search = new OptionSearch(draft, actor);
  const { commands } = infoInPhase(rules.game.info, clock.phase);
  const walk = walkAmong(commands);
  const types: string[] = [];
  let nodes: number[] = [];
  for (const [type, definition] of commandsFor(draft.state, actor)) {
    const bare = { type, actor: actorId };
    const first = commands.find((each) => each.type === type)?.inputs[0];
    if (on !== undefined) {
      if (
        first?.target === "entity" &&
        (yield* search.hasOptionOn({ ...bare, [first.name]: on }, definition))
      )
        types.push(type);
    } else if (type === walk?.type) {
      nodes = (yield* search.nextInput(bare, definition)).values.filter((node) => typeof node === "number");
      if (nodes.length > 0) types.push(type);
    } else if (yield* search.hasOption(bare, definition)) {
      types.push(type);
    }
  }
  return { types, nodes: nodes.slice(0, LIMITS.options), cut: search.cut || nodes.length > LIMITS.options };
}

/** What can be given for the first input that a command lacks. */
export function* nextInputOn(draft: Draft, command: CommandData): Coroutine<NextInput> {
  const actor = draft.state.handles.get(command.actor);
  const [, definition] =
    (actor && commandsFor(draft.state, actor).find(([type]) => type === command.type)) ?? [];
  if (!actor || !definition) return NO_INPUT;
  const search = new OptionSearch(draft, actor);
  const { input, values, candidates } = yield* search.nextInput(command, definition);
  if (input === undefined) return NO_INPUT;
  return { input, values, choices: candidates.choicesFor(input, command), cut: search.cut };
}

/** Looks for one actor's options, and stops at the first that settles a question. */
class OptionSearch {
  readonly #draft: Draft;
  readonly #situation: DraftSituation;
  #tried = 0;

  constructor(draft: Draft, actor: Entity) {
    const { rules, policy } = draft.state;
    this.#draft = draft;
    this.#situation = {
      ...situationOf(draft.state, actor),
      seeker: actor.kind.seeker ?? rules.seeker,
      affords: (cost) => policy.budget.affords(actor.points, cost),
    };
  }

  get cut(): boolean {
    return this.#tried > LIMITS.optionsTried;
  }

  hasOption(bare: CommandData, definition: CommandDefinition): Coroutine<boolean> {
    const candidates = new Candidates(
      this.#draft.state,
      this.#situation.actor,
      definition,
      (values, _, { picks }) => (picks === "node" ? this.#neighboursFirst(values) : values),
    );
    return this.#canComplete(this.#trialOf(definition), candidates, bare, candidates.names);
  }

  /** The same for a command that has its first input already. */
  hasOptionOn(begun: CommandData, definition: CommandDefinition): Coroutine<boolean> {
    const candidates = new Candidates(this.#draft.state, this.#situation.actor, definition, (values, name) =>
      name in begun ? values.filter((value) => value === begun[name]) : values,
    );
    return this.#canComplete(this.#trialOf(definition), candidates, begun, candidates.names);
  }

  /** The first input that a command lacks, with those of its candidates that lead to an option. */
  *nextInput(
    begun: CommandData,
    definition: CommandDefinition,
  ): Coroutine<{ input: string | undefined; values: Json[]; candidates: Candidates }> {
    const candidates = new Candidates(
      this.#draft.state,
      this.#situation.actor,
      definition,
      (values, name, target) => {
        const given = begun[name];
        if (given === undefined) return values;
        return listOf(target) !== "binding" || values.includes(given) ? [given] : [];
      },
    );
    const { names } = candidates;
    const index = names.findIndex((name) => begun[name] === undefined);
    const input = names[index];
    const isListed = names.slice(0, index).every((name) => candidates.of(name, begun).length > 0);
    const values: Json[] = [];
    if (input === undefined || !isListed) return { input, values, candidates };
    const trial = this.#trialOf(definition);
    for (const value of new Set(candidates.of(input, begun))) {
      if (yield* this.#canComplete(trial, candidates, { ...begun, [input]: value }, names.slice(index + 1)))
        values.push(value);
      if (this.cut) break;
    }
    return { input, values, candidates };
  }

  /** Whether some mix of the remaining inputs is accepted. */
  *#canComplete(
    trial: Trial,
    candidates: Candidates,
    command: CommandData,
    [name, ...rest]: readonly string[],
  ): Coroutine<boolean> {
    if (this.#tried % TRIALS_PER_STEP === 0) yield;
    if (name === undefined) return ++this.#tried <= LIMITS.optionsTried && trial.accepts(command);
    const isDependedOn = candidates.isDependedOn(name);
    for (const value of candidates.of(name, command)) {
      trial.read.delete(name);
      // Listing what depends on it is work too, though it may lead to no trial.
      if (isDependedOn) this.#tried += 1;
      if (yield* this.#canComplete(trial, candidates, { ...command, [name]: value }, rest)) return true;
      if (!(isDependedOn || trial.read.has(name)) || this.cut) break;
    }
    return false;
  }

  #trialOf(definition: CommandDefinition): Trial {
    return new Trial(this.#draft, this.#situation, definition);
  }

  /** Whatever a command's range, and whatever is in its way, the next node is the likeliest to do. */
  #neighboursFirst(nodes: readonly Json[]): readonly Json[] {
    const { world, actor } = this.#situation;
    if (actor.isOffBoard) return nodes;
    const neighbours = linksFrom(world.terrain.graph, actor.at);
    const isNeighbour = (node: Json): boolean => typeof node === "number" && neighbours.has(node);
    return [...nodes.filter(isNeighbour), ...nodes.filter((node) => !isNeighbour(node))];
  }
}
