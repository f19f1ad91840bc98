import { type Coroutine, finish } from "../../../../shared/coroutine.ts";
import type { EntityFrame } from "../../../../shared/protocol/frame.ts";
import type { Action } from "../../../../shared/protocol/requests.ts";
import { type BotSeat, isMove, type Move, type SlowBot } from "../definition/bot.ts";
import { botOf } from "../definition/game-bots.ts";
import { isOpenIn } from "../definition/phase.ts";
import type { Match } from "../match.ts";
import { BotDraft } from "./scratch-draft.ts";

/** A bot that has not ended its turn by then is made to. */
const MAX_COMMANDS = 40;
const MAX_TICKS = 300;

const END_TURN: Action = { type: "endTurn" };

/** `searchBotAction`, in one go. */
export function botAction(
  match: Match,
  seat: number,
  random: () => number,
  bot?: SlowBot,
): Action | undefined {
  return finish(searchBotAction(match, seat, random, bot));
}

/**
 * The next intent of a bot in a seat: the game's own bot, unless another is given. Undefined if the seat has nothing
 * to do now. A bot that throws, or asks for what would be refused, ends its turn. Nothing else may be done with the match
 * until this has ended.
 */
export function* searchBotAction(
  match: Match,
  seat: number,
  random: () => number,
  bot?: SlowBot,
): Coroutine<Action | undefined> {
  const { prompt } = match;
  if (prompt?.seat === seat) return { type: "answer", prompt: prompt.id, value: prompt.question.default };
  if (!match.mayPlan(seat)) return undefined;
  const { side: sideName = "" } = match.turns.seats[seat] ?? {};
  const { planner, viewState } = match.side(sideName);
  const { game, onFault } = viewState.rules;
  const isOwn = (entry: { readonly seat: number }): boolean => entry.seat === seat;
  if (planner.commands.unfinished.some(isOwn)) return undefined;

  const planned = planner.commands.entries.filter(isOwn).length;
  // While the world runs on, there is no turn to end unless something is queued.
  const done = match.running && planned === 0 ? undefined : END_TURN;
  if (planned >= MAX_COMMANDS || match.turns.tick > MAX_TICKS) return done;
  const draft = planner.draft.state;
  const { world } = draft;
  let shown: readonly EntityFrame[] | undefined;
  const given: BotSeat = {
    view: viewState.world,
    world,
    actors: draft.handles.actors.filter(
      (actor) =>
        actor.seat === seat &&
        actor.controller === "seat" &&
        (!match.turns.initiative || planner.commandsActor(seat, actor.id)),
    ),
    planned,
    canCommit: viewState.policy.onCommit !== undefined && planned > 0,
    commands: [...game.commands.keys()].filter((type) => isOpenIn(game.phases, match.turns.phase, type)),
    marksOf(entity) {
      shown ??= match.picture(sideName).entities;
      return shown.find(({ id }) => id === entity.id)?.marks ?? [];
    },
    options: (actor, type) => match.options(seat, actor.id, type),
    preview: (command) => planner.check(seat, command),
    random,
    scratchDraft: () => new BotDraft(viewState, planner, sideName, seat),
  };
  const asSeat = <T>(work: () => T): T => viewState.asSeat(seat, () => draft.asSeat(seat, work));
  try {
    const result = asSeat(() => (bot ?? botOf(game))(given));
    const move = isMove(result) ? result : yield* within(asSeat, result);
    if (typeof move === "string") return move === "commit" && given.canCommit ? { type: "commit" } : done;
    return given.preview(move).ok ? { type: "queue", command: move } : done;
  } catch (error) {
    onFault(error);
    return done;
  }
}

/** Runs each stretch of a coroutine inside `wrap`. */
function* within(wrap: <T>(work: () => T) => T, work: Coroutine<Move>): Coroutine<Move> {
  for (;;) {
    const step = wrap(() => work.next());
    if (step.done) return step.value;
    yield;
  }
}
