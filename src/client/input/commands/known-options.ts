/** Fetches those of a seat's options that a screen needs, and no others. */
import type { EntityFrame } from "../../../../shared/protocol/frame.ts";
import { type Refusal, refuse } from "../../../../shared/protocol/reply.ts";
import { type NextInput, walkAmong } from "../../../../shared/protocol/usable.ts";
import { type Aim, aimOf, aimOfCard, give, inputsGiven, isFromList, legalValues, nextInput } from "./aim.ts";
import { type AnswerCache, NO_INPUT } from "./answer-cache.ts";
import type { Candidate, KnownOptions, Listing } from "./builder-state.ts";
import { plannedAt, pointedAt } from "./draft.ts";
import { cardsOf, issuersOf } from "./issuers.ts";
import { defaultAim, mayChangeWall, type Situation } from "./targets.ts";

export type RefusedCandidate = Candidate & { readonly answer: Refusal };

export const NO_USE = "There is nothing to use it on now.";

/** The usable types and cards, where a click on the ground can go, and the next values of the command in hand. */
export async function knownOptions(
  answers: AnswerCache,
  situation: Situation,
  selected: string | null,
  aim: Aim | null,
): Promise<KnownOptions> {
  const bare = defaultAim(situation, selected);
  const [usable, onGround, listing, unplayable] = await Promise.all([
    usableTypes(answers, situation, selected),
    bare ? nextValues(answers, situation, bare) : NO_INPUT,
    aim && listingOf(answers, situation, aim),
    unplayableCards(answers, situation),
  ]);
  return { usable, ground: onGround.values.filter((node) => typeof node === "number"), listing, unplayable };
}

/** What can be given for an aim's next input, by the cheapest question that tells. */
export async function nextValues(answers: AnswerCache, { game }: Situation, aim: Aim): Promise<NextInput> {
  const { info, command } = aim;
  const input = nextInput(aim);
  const known = { ...NO_INPUT, input: input?.name ?? null };
  if (info.type === walkAmong(game.commands)?.type && input === info.inputs[0])
    return { ...known, values: (await answers.usable(command.actor)).nodes };
  // One list of whole commands serves every input, but it has no words for choices, and may be cut.
  const offers = info.inputs.some(isFromList) ? undefined : await answers.offers(command.actor, info.type);
  if (offers && !offers.cut) return { ...known, values: legalValues(aim, offers.commands) };
  return answers.candidates(command);
}

/** Why no values can complete an aim, if the server can tell. */
export async function whyUnusable(answers: AnswerCache, aim: Aim): Promise<string | null> {
  const { type, actor } = aim.command;
  const inputs = inputsGiven(aim);
  const answer = await answers.whyNot(actor, Object.keys(inputs).length > 0 ? { type, inputs } : { type });
  return answer.ok ? (answer.reason?.message ?? null) : answer.message;
}

async function usableTypes(
  answers: AnswerCache,
  { game, view }: Situation,
  selected: string | null,
): Promise<string[]> {
  const byIssuer = issuersOf(game, view, selected).map(async ({ actor, commands }) => {
    const { types } = await answers.usable(actor);
    return types.filter((type) => commands.some((info) => info.type === type));
  });
  return (await Promise.all(byIssuer)).flat();
}

async function listingOf(answers: AnswerCache, situation: Situation, aim: Aim): Promise<Listing> {
  const next = await nextValues(answers, situation, aim);
  return {
    ...next,
    command: aim.command,
    why: next.values.length > 0 ? null : await whyUnusable(answers, aim),
  };
}

async function unplayableCards(answers: AnswerCache, situation: Situation): Promise<Map<string, string>> {
  const reasons = cardsOf(situation.view).map(async (card): Promise<[string, string][]> => {
    const aim = aimOfCard(situation.game.commands, card);
    const why = aim ? await whyUnplayable(answers, situation, aim) : "It cannot be used in this phase.";
    return card.command && why !== null ? [[JSON.stringify(card.command), why]] : [];
  });
  return new Map((await Promise.all(reasons)).flat());
}

async function whyUnplayable(answers: AnswerCache, situation: Situation, aim: Aim): Promise<string | null> {
  if (!nextInput(aim)) {
    const answer = await answers.preview(aim.command);
    return answer.ok ? null : answer.message;
  }
  const { values, why } = await listingOf(answers, situation, aim);
  return values.length > 0 ? null : (why ?? NO_USE);
}

/** The legal commands whose first input is this wall. */
async function offersAtWall(
  answers: AnswerCache,
  situation: Situation,
  selected: string | null,
  wall: number,
): Promise<Aim[]> {
  const usable = await usableTypes(answers, situation, selected);
  const aims = issuersOf(situation.game, situation.view, selected).flatMap(({ actor, commands }) =>
    commands
      .filter(({ type, inputs, hidden }) => inputs[0]?.target === "node" && !hidden && usable.includes(type))
      .map((info) => aimOf(info, actor)),
  );
  const listed = await Promise.all(aims.map((aim) => nextValues(answers, situation, aim)));
  return aims.filter((_, index) => listed[index]?.values.includes(wall)).map((aim) => give(aim, wall));
}

/** The legal commands whose first input is an entity on this node, or else the wall that it is. */
export async function offersAt(
  answers: AnswerCache,
  situation: Situation,
  selected: string | null,
  node: number,
): Promise<Aim[]> {
  const { game, view } = situation;
  const here = pointedAt(view, node);
  if (here.length === 0)
    return mayChangeWall(situation, node) ? offersAtWall(answers, situation, selected, node) : [];
  const byIssuer = issuersOf(game, view, selected).map(async ({ actor, commands }) => {
    const { types } = await answers.usable(actor);
    const infos = commands.filter(
      ({ type, inputs, hidden }) => inputs[0]?.target === "entity" && !hidden && types.includes(type),
    );
    if (infos.length === 0) return [];
    const usable = await Promise.all(here.map(({ id }) => answers.usable(actor, id)));
    return infos.flatMap((info) =>
      here
        .filter((_, index) => usable[index]?.types.includes(info.type))
        .map(({ id }) => give(aimOf(info, actor), id)),
    );
  });
  return (await Promise.all(byIssuer)).flat();
}

/** Where `offersAt` finds nothing: the command that a click on the entities there would mean, with its refusal. */
export async function refusedAt(
  answers: AnswerCache,
  { game, view }: Situation,
  selected: string | null,
  node: number,
): Promise<RefusedCandidate | undefined> {
  const actor = issuersOf(game, view, selected)[0]?.actor;
  if (actor === undefined) return undefined;
  const isActor = ({ kind }: EntityFrame): boolean => (game.kinds[kind]?.points ?? 0) > 0;
  // One who was last seen there has probably gone, so the click means the place.
  const here = plannedAt(view, node).filter(
    (each) => each.id !== actor && !(each.remembered && isActor(each)),
  );
  // An actor stands on a thing, and is what is seen there.
  const actorsFirst = here.toSorted((a, b) => Number(isActor(b)) - Number(isActor(a)));
  const asked = await Promise.all(actorsFirst.map(({ id }) => answers.whyNot(actor, { on: id })));
  const [reason] = asked.flatMap((answer) => (answer.ok && answer.reason) || []);
  const info = game.commands.find(({ type, hidden }) => type === reason?.command.type && !hidden);
  return (
    reason &&
    info && {
      aim: { info, command: reason.command },
      answer: refuse(reason.code, `${info.label}: ${reason.message}`),
    }
  );
}
