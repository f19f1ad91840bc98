import type { Action } from "../../../shared/protocol/requests.ts";
import { NO_SEAT } from "../../../shared/protocol/socket.ts";
import type { Match, MatchContext } from "../engine/match.ts";
import { seatsOf } from "../engine/setup-state.ts";
import { sidesOf } from "./inputs.ts";
import { DiceAudit } from "./oracles/dice.ts";
import { checkOptions } from "./oracles/options.ts";
import { checkPlan } from "./oracles/plan-accuracy.ts";
import { stockClientCanPlay } from "./oracles/stock-client.ts";
import { compareTwoWorlds } from "./oracles/two-worlds.ts";
import { viewsHoldOnlyThePerceived } from "./oracles/views.ts";
import type { Random } from "./random.ts";

export interface Tally {
  matches: number;
  ended: number;
  intents: number;
  ticks: number;
  reloads: number;
  /** Ticks in which a side's frames were compared between two worlds. */
  ticksCompared: number;
  rolls: number;
  /** Plans that were played out in the world as their side knew it. */
  plans: number;
  /** Those of them that warned of being noticed, and those of these whose actors nobody then perceived. */
  plansWarned: number;
  plansWarnedNeedlessly: number;
  /** Commands that were held against `options`. */
  commandsTried: number;
}

/** How often each oracle is asked, per chance that it has. */
const RATES = {
  quick: { reload: 0.03, views: 0.1, twoWorlds: 0.004, plan: 0.15, options: 0.02 },
  thorough: { reload: 1, views: 0.5, twoWorlds: 0.08, plan: 1, options: 0.15 },
};

/** Puts the oracles' questions to simulated matches, and counts what they covered. */
export class Audit {
  readonly tally: Tally = {
    matches: 0,
    ended: 0,
    intents: 0,
    ticks: 0,
    reloads: 0,
    ticksCompared: 0,
    rolls: 0,
    plans: 0,
    plansWarned: 0,
    plansWarnedNeedlessly: 0,
    commandsTried: 0,
  };
  readonly rates: (typeof RATES)["quick"];
  readonly dice = new DiceAudit();
  readonly #warnings = new Set<string>();
  readonly #onWarning: (warning: string) => void;

  constructor(thorough: boolean, onWarning: (warning: string) => void) {
    this.rates = thorough ? RATES.thorough : RATES.quick;
    this.#onWarning = onWarning;
  }

  /** Before a seat's action. */
  beforeAction(context: MatchContext, match: Match, seat: number, action: Action, random: Random): void {
    const { tally, rates } = this;
    if (random.happens(rates.options)) {
      const { tried, warnings } = checkOptions(context, match, seat, random);
      tally.commandsTried += tried;
      for (const warning of warnings) this.#warn(warning);
    }
    if ((action.type !== "endTurn" && action.type !== "commit") || !random.happens(rates.plan)) return;
    const verdict = checkPlan(context, match, match.turns.seats[seat]?.side ?? "");
    if (!verdict) return;
    tally.plans += 1;
    if (verdict.warned) tally.plansWarned += 1;
    if (verdict.warned && !verdict.noticed) tally.plansWarnedNeedlessly += 1;
  }

  afterInput(context: MatchContext, match: Match, random: Random): void {
    if (random.happens(this.rates.views)) {
      viewsHoldOnlyThePerceived(match);
      stockClientCanPlay(context, match);
    }
    if (match.outcome || !random.happens(this.rates.twoWorlds)) return;
    // One that has nothing left perceives nothing, and would only swell the count.
    const side = random.pick(
      sidesOf(match).filter((name) => match.facts.entities.some((each) => each.side === name)),
    );
    if (side === undefined) return;
    const seats = seatsOf(side, match.world.seats);
    const seat = (context.game.hasSeatFrames ? random.pick(seats) : undefined) ?? NO_SEAT;
    this.tally.ticksCompared += compareTwoWorlds(context, match, { side, seat }, random);
  }

  afterMatch(match: Match): void {
    this.dice.check();
    this.tally.rolls = this.dice.rolls;
    this.tally.matches += 1;
    if (match.outcome) this.tally.ended += 1;
  }

  #warn(warning: string): void {
    if (!this.#warnings.has(warning)) this.#onWarning(warning);
    this.#warnings.add(warning);
  }
}
