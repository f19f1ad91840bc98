/** What a click on a node means to the selected actor. The pointer's preview and the click itself both go by it. */

import { capitalised } from "../../../../shared/capitalised.ts";
import { refuse } from "../../../../shared/protocol/reply.ts";
import type { NextInput } from "../../../../shared/protocol/usable.ts";
import { type Aim, give, isFromList, nextInput, sampleOf } from "./aim.ts";
import type { AnswerCache } from "./answer-cache.ts";
import type { BuilderState, Candidate, Menu } from "./builder-state.ts";
import { labelsOf } from "./choice-labels.ts";
import { canPlan, planned } from "./draft.ts";
import { nextValues, offersAt, type RefusedCandidate, refusedAt, whyUnusable } from "./known-options.ts";
import { actorAt, aimAt, defaultAim, placeOf, type Situation } from "./targets.ts";

export interface Pointing {
  readonly answers: AnswerCache;
  readonly situation: Situation;
  readonly actor: string | null;
  readonly node: number;
}

export type Effect =
  | { readonly type: "select"; readonly actor: string }
  | { readonly type: "proceed"; readonly aim: Aim }
  | { readonly type: "menu"; readonly menu: Menu }
  | { readonly type: "refuse"; readonly message: string };

/** Of a click with no command in hand. */
interface Meaning {
  /** One of the seat's actors, if the click selects it. It then means nothing else. */
  readonly selects?: string;
  /** What can be done to the entities there, or failing that, what would be meant and is refused. */
  readonly offers: readonly Aim[];
  readonly refused?: RefusedCandidate | undefined;
  readonly walk?: Aim | undefined;
}

/** The refusals of a command that would walk up to its target, if it could get there. */
const CANNOT_GET_THERE: ReadonlySet<string> = new Set(["no-points", "no-way"]);

/** For the pointer: the first thing that a click would offer or queue, or its refusal. */
async function candidateAt(pointing: Pointing): Promise<Candidate | null> {
  const { offers, refused, walk } = await meaningOf(pointing);
  const aim = offers[0] ?? walk;
  return refused ?? (aim ? previewOf(pointing, aim) : null);
}

/** For the pointer, or the choice that is hovered: what a click would come to, with or without a command in hand. */
export async function pointedCandidate(
  asker: Pick<Pointing, "answers" | "situation">,
  { actor, aim, pointer, hovered }: BuilderState,
): Promise<Candidate | null> {
  if (!canPlan(asker.situation.view)) return null;
  if (!aim) return pointer === null ? null : candidateAt({ ...asker, actor, node: pointer });
  if (hovered !== null) return previewOf(asker, give(aim, hovered));
  const pointed = pointer === null ? undefined : aimAt(asker.situation, aim, pointer);
  // A leap that lacks only its facing has an arc to show already.
  const shown = pointed ?? (placeOf(aim) === undefined ? undefined : aim);
  return shown ? previewOf(asker, shown) : null;
}

/** Of a click with no command in hand. With `asksFirst`, even a plain walk is offered before it is queued. */
export async function effectOfClick(pointing: Pointing, asksFirst: boolean): Promise<Effect | undefined> {
  const { selects, offers: aims, refused, walk } = await meaningOf(pointing);
  if (selects !== undefined) return { type: "select", actor: selects };
  if (aims.length === 0 && !refused) return walk && effectOfAim(pointing, walk, asksFirst);
  const candidates = await Promise.all(
    [...aims, ...(walk ? [walk] : [])].map((aim) => previewOf(pointing, aim)),
  );
  const offers = candidates.filter(({ answer }) => answer?.ok !== false);
  const why = refused?.answer.message;
  if (offers.length > 0) return { type: "menu", menu: { node: pointing.node, offers, why } };
  return why === undefined ? undefined : { type: "refuse", message: why };
}

/** Of a click that has given a command one of its inputs. */
export async function effectOfAim(pointing: Pointing, aim: Aim, asksFirst: boolean): Promise<Effect> {
  if (!nextInput(aim) && !asksFirst) return { type: "proceed", aim };
  // Better to hear now that the place will not do, than after being asked for the rest.
  const candidate = await previewOf(pointing, aim);
  if (candidate.answer?.ok === false) return { type: "refuse", message: candidate.answer.message };
  if (nextInput(candidate.aim) || !asksFirst) return { type: "proceed", aim: candidate.aim };
  return { type: "menu", menu: { node: pointing.node, offers: [candidate] } };
}

async function previewOf(asker: Pick<Pointing, "answers" | "situation">, aim: Aim): Promise<Candidate> {
  const candidate = await prospectOf(asker, aim);
  return aim.info.inputs.some(isFromList) && candidate.answer?.ok !== false
    ? { ...candidate, labels: await labelsOf(asker.answers, candidate.aim) }
    : candidate;
}

async function prospectOf(
  { answers, situation }: Pick<Pointing, "answers" | "situation">,
  aim: Aim,
): Promise<Candidate> {
  const sample = sampleOf(aim, situation.terrain.facings[0] ?? 0);
  if (sample) return { aim, answer: await answers.preview(sample) };
  if (!aim.info.inputs.some(isFromList)) return { aim };
  const next = await nextValues(answers, situation, aim);
  if (next.values.length === 0 && !next.cut) {
    const why = (await whyUnusable(answers, aim)) ?? `${aim.card?.label ?? aim.info.label}: not there.`;
    return { aim, answer: refuse("no-use", capitalised(why)) };
  }
  const whole = withOnlyChoice(aim, next);
  return whole ? { aim: whole, answer: await answers.preview(whole.command) } : { aim };
}

/**
 * The whole command, if all that it lacks is a choice with one value. A command's only input is asked for all the same,
 * as the player has not yet seen what it will do.
 */
export function withOnlyChoice(aim: Aim, { values, cut }: NextInput): Aim | undefined {
  const input = nextInput(aim);
  const [only] = values;
  if (!input || !isFromList(input) || aim.info.inputs.length === 1) return undefined;
  const whole = only !== undefined && values.length === 1 && !cut ? give(aim, only) : undefined;
  return whole && !nextInput(whole) ? whole : undefined;
}

async function meaningOf(pointing: Pointing): Promise<Meaning> {
  const { answers, situation, actor, node } = pointing;
  const own = actorAt(situation.view, node, actor);
  if (own !== undefined && (await isSelection(pointing, own))) return { selects: own, offers: [] };
  const offers = await offersAt(answers, situation, actor, node);
  const refused = offers.length > 0 ? undefined : await refusedAt(answers, situation, actor, node);
  const bare = defaultAim(situation, actor);
  // A wall that is offered for the default command itself must not be listed twice.
  const isOffered = offers.some(({ info }) => info === bare?.info);
  return { offers, refused, walk: bare && !isOffered ? aimAt(situation, bare, node) : undefined };
}

/** Whether a click on one of the seat's own actors is not meant as a command for the selected one. */
async function isSelection({ answers, situation, actor, node }: Pointing, clicked: string): Promise<boolean> {
  const { view } = situation;
  if (actor === null) return true;
  const isLeaving = planned(view, clicked)?.at !== node;
  if (isLeaving) return !(await answers.usable(actor)).nodes.includes(node);
  if ((await offersAt(answers, situation, actor, node)).length > 0)
    return actor !== clicked && (await answers.usable(clicked)).types.length > 0;
  // Such as a captive, whom the selected actor would free.
  const isHelpless = view.entities.find(({ id }) => id === clicked)?.points === 0;
  return (
    !isHelpless ||
    !CANNOT_GET_THERE.has((await refusedAt(answers, situation, actor, node))?.answer.code ?? "")
  );
}
