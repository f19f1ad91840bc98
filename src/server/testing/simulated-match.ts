import type { Picks } from "../../../shared/protocol/choice.ts";
import type { Action } from "../../../shared/protocol/requests.ts";
import { botAction } from "../engine/bots/next-action.ts";
import { withPolicy } from "../engine/definition/define-game.ts";
import type { Game } from "../engine/definition/game.ts";
import { randomBot } from "../engine/definition/random-bot.ts";
import { Match, type MatchContext } from "../engine/match.ts";
import { seatSides } from "../engine/setup.ts";
import { firstLevelsOf } from "../levels/game-levels.ts";
import type { Audit } from "./audit.ts";
import { feed, type Input, quickBotOf } from "./inputs.ts";
import { setupFor } from "./match-setup.ts";
import { ReloadedTwin } from "./oracles/reload.ts";
import { ResolveWatchdog } from "./oracles/resolve-ends.ts";
import { planningIsPrivate, undoIsFree } from "./oracles/undo.ts";
import { Random } from "./random.ts";

/** How often each thing happens, per chance that it has. */
const ODDS = { resign: 0.001, drop: 0.03, return: 0.4, whim: 0.2, detour: 0.2, strike: 0.05, reopen: 0.1 };

/** One seeded match, played by bots that behave as people do. */
export class SimulatedMatch {
  readonly #random: Random;
  /** The oracles' own, so that asking them more often does not change the match. */
  readonly #sampling: Random;
  readonly #context: MatchContext;
  readonly #audit: Audit;
  readonly #match: Match;
  readonly #twin: ReloadedTwin;
  readonly #watchdog = new ResolveWatchdog();
  readonly #away = new Set<number>();

  constructor(definition: Game, seed: number, audit: Audit) {
    const random = new Random(`simulation ${seed}`);
    const game = withPolicy(definition, random.pick(definition.info.policies) ?? "");
    const setup = setupFor(game, { seed, level: random.pick(firstLevelsOf(game)) });
    const { context } = setup;
    const counts = seatSides(game, context.level).map((_, index) => index + 1);
    const players = random.pick(counts.filter((count) => count >= setup.players)) ?? setup.players;
    const pick = (per: string): Picks =>
      Object.fromEntries(
        (game.info.lobby ?? [])
          .filter((each) => each.per === per)
          .map(({ name, choices }) => [name, random.pick(choices)?.value ?? ""]),
      );
    const picks = { match: pick("match"), seats: Array.from({ length: players }, () => pick("seat")) };
    this.#random = random;
    this.#sampling = new Random(`oracles ${seed}`);
    this.#context = context;
    this.#audit = audit;
    this.#match = Match.start(
      { ...context, probe: { onRoll: (roll) => audit.dice.add(roll) } },
      setup.seed,
      players,
      [],
      picks,
    );
    this.#twin = new ReloadedTwin(context, Match.start(context, setup.seed, players, [], picks));
  }

  run(maxTurns: number): void {
    const match = this.#match;
    this.#watchdog.check(match);
    while (!match.outcome && match.turns.turn <= maxTurns) {
      const seats = [...match.turns.seats.keys()];
      for (const seat of seats) this.#attend(seat);
      const waitsForAbsent = seats.every((seat) => this.#away.has(seat) || !match.mayPlan(seat));
      if (match.running) this.#feed("tick");
      else if (waitsForAbsent && !match.outcome) this.#feed("timeUp");
    }
    this.#reload();
    // The turn that is being played out must still come to its end.
    while (match.resolving) {
      match.tick();
      this.#watchdog.check(match);
    }
    this.#audit.afterMatch(match);
  }

  /** One seat does one thing, if it is there and has anything to do. */
  #attend(seat: number): void {
    const [match, random] = [this.#match, this.#random];
    if (match.turns.seats.length > 2 && random.happens(ODDS.resign)) this.#feed({ resigns: seat });
    const { prompt } = match;
    if (prompt?.seat === seat && !this.#away.has(seat)) {
      const value = random.pick(prompt.question.choices)?.value ?? "";
      this.#feed({ seat, action: { type: "answer", prompt: prompt.id, value } });
    }
    if (!match.mayPlan(seat)) return;
    if (this.#away.has(seat) && random.happens(ODDS.return)) {
      this.#away.delete(seat);
      this.#reload();
    } else if (random.happens(ODDS.drop)) {
      this.#away.add(seat);
    }
    if (this.#away.has(seat)) return;
    const action = botAction(
      match,
      seat,
      random.next,
      random.happens(ODDS.whim) ? randomBot : quickBotOf(this.#context.game),
    );
    if (!action) return;
    this.#audit.beforeAction(this.#context, match, seat, action, this.#sampling);
    if (action.type === "queue" && random.happens(ODDS.detour)) this.#detour(seat, action);
    this.#feed({ seat, action });
    if (action.type === "endTurn" && random.happens(ODDS.reopen))
      this.#feed({ seat, action: { type: "reopenTurn" } });
    if (action.type === "queue" && random.happens(ODDS.strike)) this.#strike(seat);
  }

  /** Queues a command, and undoes, redoes and undoes it. */
  #detour(seat: number, action: Action): void {
    const actions: Action[] = [action, { type: "undo" }, { type: "redo" }, { type: "undo" }];
    undoIsFree(this.#match, seat, () => {
      for (const each of actions) this.#plan(seat, each);
    });
  }

  /** Strikes a command out, takes that back, and strikes it out again. */
  #strike(seat: number): void {
    const { entries } = this.#match.frame(this.#match.turns.seats[seat]?.side ?? "");
    const entry = this.#random.pick(entries.filter((each) => each.seat === seat));
    if (!entry) return;
    const removal: Action = { type: "remove", entry: entry.id };
    // A command that has been sent off comes back as one that has not.
    if (entries.every(({ sent }) => !sent))
      undoIsFree(this.#match, seat, () => {
        for (const each of [removal, { type: "undoEdit" } as const]) this.#plan(seat, each);
      });
    this.#plan(seat, removal);
  }

  #plan(seat: number, action: Action): void {
    planningIsPrivate(this.#match, seat, () => this.#feed({ seat, action }));
  }

  #feed(input: Input): void {
    const { tally, rates } = this.#audit;
    if (input === "tick") tally.ticks += 1;
    else if (typeof input === "object" && "action" in input) tally.intents += 1;
    if (!feed(this.#match, input)) return;
    this.#twin.follow(input);
    this.#watchdog.check(this.#match);
    if (this.#sampling.happens(rates.reload)) this.#reload();
    this.#audit.afterInput(this.#context, this.#match, this.#sampling);
  }

  #reload(): void {
    this.#twin.reload(this.#match);
    this.#audit.tally.reloads += 1;
  }
}
