/**
 * Promise 6. A side's plan is played out in a world that holds only what the side knows. Unless a roll fails, what
 * happens there must be what the plan showed.
 */

import { sameJson } from "../../../../shared/json.ts";
import type { EntityFrame } from "../../../../shared/protocol/frame.ts";
import type { Match, MatchContext } from "../../engine/match.ts";
import { demand } from "./broken-promise.ts";
import { KnownTurn } from "./known-turn.ts";
import { knownWorld } from "./known-world.ts";

export interface PlanVerdict {
  /** Whether the plan warned that someone would notice. */
  readonly warned: boolean;
  /** Whether anyone then perceived one of the side's actors. */
  readonly noticed: boolean;
}

/** Undefined if dice, a secret or a newcomer had a part in the turn. */
export function checkPlan(context: MatchContext, match: Match, side: string): PlanVerdict | undefined {
  const known = knownWorld(context, match, side);
  const turn = new KnownTurn(known.context, known.data, side);
  if (turn.isDisturbed) return undefined;
  const { shown, noticed } = turn;
  const own = shown.entities.filter((entity) => entity.side === side);
  const marks = [...shown.entries, ...shown.ghosts].flatMap((each) => each.marks);
  const warned = marks.some(({ type }) => type === "risk");
  demand(warned || !noticed, "truth", `the plan of "${side}" had no warning, but ${noticed}.`);

  const movers = shown.entities.filter(({ kind }) => known.context.game.kinds.get(kind)?.showsIntent);
  const hasSetback = marks.some((mark) => mark.type === "label" && mark.tone === "warning");
  // One who notices leaves his shown steps, and anything may follow from that.
  const mayBeDiverted = movers.length > 0 && (warned || hasSetback || isAimedAtAltered(turn));
  const outlastsOthers =
    turn.outlastedIntents && shown.entities.some(({ seat, side }) => side !== null && seat === null);
  if (!mayBeDiverted && !outlastsOthers) {
    for (const actor of own.filter(({ seat }) => seat !== null)) checkGhost(turn, actor);
    if (!hasSetback) checkOdds(turn);
    checkGround(turn);
    if (movers.length === 0) checkVariables(turn, side);
  }
  if (!warned) for (const mover of movers) checkIntent(turn, mover);
  return { warned, noticed: noticed !== undefined };
}

function isAimedAtAltered({ shown, altered, worldId }: KnownTurn): boolean {
  const named = shown.entries.flatMap(({ command }) => Object.values(command));
  return named.some((value) => typeof value === "string" && altered.has(worldId(value)));
}

function checkGhost({ match, shown, worldId }: KnownTurn, actor: EntityFrame): void {
  const { at } = shown.ghosts.find(({ id }) => id === actor.id) ?? actor;
  const truth = match.world.find(worldId(actor.id));
  // One that leaves the board has no ghost.
  const end = truth && !truth.isOffBoard ? truth.at : at;
  demand(end === at, "truth", `${actor.id} was shown on node ${at}, and ended on node ${end}.`);
}

function checkGround({ match, shown: { plannedGround = [] } }: KnownTurn): void {
  const wrong = plannedGround.find(({ at, ...cell }) => !sameJson(cell, match.world.groundAt(at)));
  demand(!wrong, "truth", `the plan showed the ground ${JSON.stringify(wrong)}, which did not come about.`);
}

function checkVariables({ match, shown }: KnownTurn, side: string): void {
  const { variables } = match.frame(side);
  demand(
    sameJson(variables, shown.variables),
    "truth",
    `the plan showed ${JSON.stringify(shown.variables)}, and came to ${JSON.stringify(variables)}.`,
  );
}

function checkOdds({ shown, rolledOdds, hadRunningCommands }: KnownTurn): void {
  const odds = shown.entries.reduce((product, entry) => product * entry.odds, 1);
  const isSame = hadRunningCommands || Math.abs(odds - rolledOdds) < 1e-9;
  demand(isSame, "truth", `the plan showed odds of ${odds}, and was rolled at ${rolledOdds}.`);
}

function checkIntent({ visited, worldId }: KnownTurn, { id, at, marks }: EntityFrame): void {
  const way = [at, ...marks.flatMap((mark) => (mark.type === "path" ? mark.nodes : []))];
  const stray = visited.get(worldId(id))?.find((node) => !way.includes(node));
  demand(stray === undefined, "truth", `${id} left his shown steps for node ${stray}, with no warning.`);
}
