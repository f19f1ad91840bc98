/**
 * Promise 2. A match is forked, and one fork is changed in a way that a side cannot know of. Both play on with the
 * same inputs. For as long as the side is entitled to the same knowledge in both, it must be sent the same frames.
 */

import { differences } from "../../../../shared/json.ts";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import { botAction } from "../../engine/bots/next-action.ts";
import type { Match, MatchContext } from "../../engine/match.ts";
import type { MatchData } from "../../engine/match-data.ts";
import { shownTo } from "../../engine/perception/seat-secrets.ts";
import type { Probe, Roll } from "../../engine/resolving/probe.ts";
import { feed, fork, type Input, quickBotOf } from "../inputs.ts";
import type { Random } from "../random.ts";
import { BrokenPromiseError, demand } from "./broken-promise.ts";
import { changeInSecret } from "./hidden-changes.ts";
import { withOtherWalls } from "./hidden-ground.ts";
import { KnowledgeLog, type Reader } from "./knowledge-log.ts";

/** How far the forks are played. */
const HORIZON = { turns: 2, inputs: 150 };

/** With unexplored ground, how often the second world is on another level altogether. */
const OTHER_WALLS_ODDS = 0.3;

/** What a side was sent, or a roll that concerned it, when its log of knowledge had so many lines. */
interface Sample {
  readonly known: number;
  readonly text: string;
}

/** Returns how many ticks were compared. */
export function compareTwoWorlds(
  context: MatchContext,
  match: Match,
  reader: Reader,
  random: Random,
): number {
  const { side } = reader;
  const data = match.toJSON();
  const hasOtherWalls = context.game.ground === "unexplored" && random.happens(OTHER_WALLS_ODDS);
  const rebuilt = hasOtherWalls ? withOtherWalls(context, data, { match, side, random }) : undefined;
  const [first, second] = [
    new ObservedWorld(context, data, reader),
    new ObservedWorld(rebuilt?.context ?? context, rebuilt?.data ?? data, reader),
  ];
  let change = rebuilt?.change;
  try {
    change ??= changeInSecret({
      match: second.match,
      ...reader,
      random,
      perceives: (each) => second.log.perceives(each),
    });
    if (change === undefined) return 0;
    for (const world of [first, second]) world.feed();
  } catch (error) {
    if (error instanceof BrokenPromiseError) throw error;
    // The game's code does not expect such a world.
    return 0;
  }
  for (let count = 0; count < HORIZON.inputs && !first.isDone; count++) {
    const input = nextInput(context, first.match, random);
    if (!input || hasDiverged(first.log.lines, second.log.lines)) break;
    first.feed(input);
    if (!second.tryToFeed(input)) break;
  }

  const shared = commonPrefix(first.log.lines, second.log.lines);
  const how = `when ${change}, which "${side}"${reader.seat < 0 ? "" : ` in seat ${reader.seat}`} cannot know,`;
  const source = first.log.sources[shared];
  demand(
    source === undefined || source !== second.log.sources[shared],
    "secrecy",
    `${how} a brain with the same mind shows another intent.`,
  );
  for (let known = 0; known <= shared; known++) {
    const [ours, theirs] = [textsAt(first.frames, known), textsAt(second.frames, known)];
    const alike = commonPrefix(ours, theirs);
    // One world may go on to a difference that can be perceived while the other still lingers here.
    const due = (known < shared ? Math.max : Math.min)(ours.length, theirs.length);
    if (alike < due)
      throw new BrokenPromiseError("secrecy", `${how} ${differenceOf(ours[alike], theirs[alike])}.`);
  }
  for (const [purpose, rolls] of first.rolls) {
    const others = second.rolls.get(purpose) ?? [];
    const isShifted = rolls.some(({ known, text }, index) => {
      const other = others[index];
      return other !== undefined && Math.max(known, other.known) <= shared && other.text !== text;
    });
    demand(!isShifted, "secrecy", `${how} the roll for ${purpose} differs.`);
  }
  return first.ticks.filter((known) => known <= shared).length;
}

/** One of the two worlds, with what the side knows of it and what it is sent. */
class ObservedWorld {
  readonly match: Match;
  readonly log: KnowledgeLog;
  readonly frames: Sample[] = [];
  /** By what they were for. */
  readonly rolls = new Map<string, Sample[]>();
  /** After each tick, the number of lines in the log. */
  readonly ticks: number[] = [];
  readonly #side: string;
  readonly #seat: number;
  readonly #lastTurn: number;
  #lastDisclosed = "[]";

  constructor(context: MatchContext, data: MatchData, reader: Reader) {
    const probe: Probe = {
      onPerceived: (changeSets) => this.log.perceive(changeSets),
      onRoll: (roll) => this.#noteRoll(roll),
    };
    this.#side = reader.side;
    this.#seat = reader.seat;
    this.#lastTurn = data.turns.turn + HORIZON.turns;
    this.match = fork({ ...context, probe }, data);
    this.log = new KnowledgeLog(this.match, reader);
    // So that both worlds have been perceived once more, whether or not a change calls for it.
    this.match.intervene(() => undefined);
    this.#sample();
  }

  get isDone(): boolean {
    return this.match.outcome !== null || this.match.turns.turn > this.#lastTurn;
  }

  /** Then plays out the turn, if one is being played out: the worlds may need different numbers of ticks for it. */
  feed(input?: Input): void {
    const isOwn =
      typeof input === "object" && "seat" in input && this.match.turns.seats[input.seat]?.side === this.#side;
    if (isOwn) this.log.note([input]);
    const isAccepted = input === undefined || feed(this.match, input);
    // A teammate is not sent another seat's replies, but sees that nothing came of the intent.
    if (isOwn && !isAccepted && this.#seat !== NO_SEAT && input.seat !== this.#seat)
      this.log.note(["refused"]);
    this.#sample(isOwn && !isAccepted ? "refused" : undefined);
    if (input === "tick") this.ticks.push(this.log.lines.length);
    while (this.match.resolving && !this.isDone) {
      this.match.tick();
      this.#sample();
      this.ticks.push(this.log.lines.length);
    }
  }

  /** False if this world cannot follow: it is done, or the game's code does not expect it. */
  tryToFeed(input: Input): boolean {
    try {
      if (!this.isDone) this.feed(input);
      return !this.isDone;
    } catch (error) {
      if (error instanceof BrokenPromiseError) throw error;
      return false;
    }
  }

  #sample(reply?: string): void {
    this.log.note(this.#disclosed());
    const text = JSON.stringify({ reply, ...this.match.frame(this.#side, this.#seat) });
    if (text !== this.frames.at(-1)?.text) this.frames.push({ known: this.log.lines.length, text });
  }

  /** By queueing a command, a teammate shows whether it works and what it does, though that may follow from its hand. */
  #disclosed(): unknown[] {
    const { planner, viewState } = this.match.side(this.#side);
    if (!viewState.rules.game.hasSeatFrames) return [];
    const { state, results } = planner.draft;
    const shown = results.flatMap(({ entry, result }): unknown[] => {
      if (entry.seat === this.#seat) return [];
      if (!result.ok) return [result.message];
      return [
        [
          result.cost,
          result.odds,
          result.changes.flatMap(({ after }) => (after && shownTo(this.#seat, state, after)) ?? []),
        ],
      ];
    });
    const text = JSON.stringify(shown);
    const isNews = text !== this.#lastDisclosed;
    this.#lastDisclosed = text;
    return isNews ? [text] : [];
  }

  #noteRoll({ actor, about, value }: Roll): void {
    if (![actor, ...about].some((id) => this.match.world.find(id)?.side === this.#side)) return;
    const purpose = `${[actor, ...about].join(" ")} in turn ${this.match.turns.turn}`;
    const roll = { known: this.log.lines.length, text: String(value) };
    this.rolls.set(purpose, [...(this.rolls.get(purpose) ?? []), roll]);
  }
}

function nextInput({ game }: MatchContext, match: Match, random: Random): Input | undefined {
  for (const seat of match.turns.seats.keys()) {
    const action = botAction(match, seat, random.next, quickBotOf(game));
    if (action) return { seat, action };
  }
  return match.running ? "tick" : undefined;
}

function hasDiverged(these: readonly string[], those: readonly string[]): boolean {
  return commonPrefix(these, those) < Math.min(these.length, those.length);
}

function commonPrefix(these: readonly string[], those: readonly string[]): number {
  const index = these.findIndex((each, at) => each !== those[at]);
  return index < 0 ? these.length : index;
}

function textsAt(samples: readonly Sample[], known: number): string[] {
  return samples.flatMap((sample) => (sample.known === known ? [sample.text] : []));
}

function differenceOf(frame: string | undefined, other: string | undefined): string {
  if (frame === undefined || other === undefined) return "it is sent one frame more or less";
  const parts = Object.keys(differences<object>(JSON.parse(frame), JSON.parse(other)) ?? { reply: true });
  return `its frame differs in ${parts.join(", ")}`;
}
