import { finish } from "../../../shared/coroutine.ts";
import type { Json } from "../../../shared/json.ts";
import type { CommandData, Outcome, Preview } from "../../../shared/protocol/frame.ts";
import type { Answer, Reply } from "../../../shared/protocol/reply.ts";
import type { Action } from "../../../shared/protocol/requests.ts";
import type { NextInput } from "../../../shared/protocol/usable.ts";
import type { Decision } from "../engine/definition/brain.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Ledger } from "../engine/definition/knowledge.ts";
import { gainOf } from "../engine/definition/progress.ts";
import { readVariable } from "../engine/definition/variable.ts";
import { Match, type MatchContext, type MatchFrame } from "../engine/match.ts";
import type { Entity } from "../engine/world/entity.ts";
import type { World } from "../engine/world/world.ts";
import { readAscii } from "../levels/ascii/read-ascii.ts";
import { levelOf } from "../levels/read-level.ts";
import { fork } from "./inputs.ts";
import { setupFor, type TableOptions } from "./match-setup.ts";

interface ScenarioOptions extends Pick<TableOptions, "picks" | "progress" | "daily"> {
  /** By default, the fewest that the game allows. */
  readonly players?: number;
  readonly seed?: string | number;
  /** For each seat, the keys that its player has learnt in earlier matches. */
  readonly lore?: readonly (readonly string[])[];
}

/** A symbol of the map, a kind's name, an id in the world, or the entity itself. */
type Who = string | Entity;

/** A command's inputs. An entity is given as the world has it, and sent as the actor's side knows it. */
type Input = Readonly<Record<string, Entity | string | number | boolean>>;

/** A map drawn in the test, or one of the game's own levels: by default its first. */
type Setting = string | { readonly level?: string };

/** A match with no server. A fault in the game's code is thrown, not logged. */
export function scenario(game: Game, map: Setting = {}, options: ScenarioOptions = {}): Scenario {
  return new Scenario(game, map, options);
}

export class Scenario {
  readonly #context: MatchContext;
  readonly #spots: ReadonlyMap<string, readonly number[]>;
  /** The id of the entity that began on each symbol. */
  readonly #idsBySymbol = new Map<string, string>();
  readonly #decisions: Decision[] = [];
  #match: Match;

  /** @internal */
  constructor(game: Game, map: Setting, { lore = [], ...options }: ScenarioOptions) {
    const drawing = typeof map === "string" ? readAscii(map, game) : undefined;
    const level = drawing
      ? levelOf("scenario", drawing, game)
      : typeof map === "string"
        ? undefined
        : map.level;
    const { context, seed, players, profiles } = setupFor(game, { ...options, level });
    this.#context = { ...context, onDecision: (decision) => void this.#decisions.push(decision) };
    this.#spots = drawing?.spots ?? new Map();
    this.#match = Match.start(this.#context, seed, players, lore, options.picks, profiles);
    for (const [symbol, nodes] of this.#spots) {
      const [entity] = nodes.flatMap((node) => this.world.at(node)).filter(({ holder }) => !holder);
      if (entity) this.#idsBySymbol.set(symbol, entity.id);
    }
    // Under `initiative`, it takes a tick for the first actor's turn to come.
    if (this.#match.turns.initiative) this.#playOut();
  }

  /** The truth, which no player has. */
  get world(): World {
    return this.#match.world;
  }

  get outcome(): Outcome | null {
    return this.#match.outcome;
  }

  /** What a seat is sent. */
  view(seat = 0): MatchFrame {
    return this.#match.frame(this.#sideOf(seat), seat);
  }

  /** The node of a symbol of the map; the first, if there are several. */
  spot(symbol: string | number): number {
    const [node] = this.#spots.get(String(symbol)) ?? [];
    if (node === undefined) throw new Error(`The map has no "${symbol}".`);
    return node;
  }

  /** The entity that began on a symbol of the map, or the first of the kind with that name or symbol. Of one with a `per`, seat 0's. */
  the(who: Who): Entity {
    const name = typeof who === "string" ? who : who.id;
    const ofKind = [...this.#context.game.kinds.values()].find(
      (kind) => kind.name === name || kind.symbol === name,
    );
    const all = ofKind ? this.world.all(ofKind) : [];
    const first =
      all.find(({ kind, side, seat = 0 }) => kind.per && side === this.#sideOf(0) && seat === 0) ?? all[0];
    const entity = this.world.find(this.#idsBySymbol.get(name) ?? name) ?? first;
    if (!entity) throw new Error(`No entity goes by "${name}".`);
    return entity;
  }

  /** An actor's changes of state so far, such as "calm -> curious". */
  trace(who: Who): string[] {
    return this.decisions(who).flatMap(({ changes }) => changes.map(({ from, to }) => `${from} -> ${to}`));
  }

  /** Each call of an actor's brain so far: what it sensed, which tasks ran, and why its state changed. */
  decisions(who: Who): Decision[] {
    const { id } = this.the(who);
    return this.#decisions.filter(({ actor }) => actor === id);
  }

  /** The keys, achievements and statistics that a seat has gained. */
  ledger(seat = 0): Ledger {
    return this.#match.ledger(seat);
  }

  /** What a seat last earned of the game's `progress`. Undefined if it has earned nothing. */
  gain(seat = 0): Json | undefined {
    return readVariable(this.#match.facts.notes, gainOf(seat))?.data;
  }

  /** What the game's `leaderboard` would give a seat if the match ended now. */
  score(seat = 0): number | undefined {
    return this.#match.score(seat);
  }

  /** Queues a command for an actor, as the seat that owns it. */
  queue(who: Who, type: string, input: Input = {}): Reply {
    const { seat, command } = this.#order(who, type, input);
    return this.send({ type: "queue", command }, seat);
  }

  preview(who: Who, type: string, input: Input = {}): Answer<Preview> {
    const { seat, command } = this.#order(who, type, input);
    return this.#match.preview(seat, command);
  }

  options(who: Who, type?: string): CommandData[] {
    return this.offers(who, type).commands;
  }

  /** The same, and whether a limit has cut the list short. */
  offers(who: Who, type?: string): { commands: CommandData[]; cut: boolean } {
    const { seat, command } = this.#order(who, "", {});
    return this.#match.offers(seat, command.actor, type);
  }

  /** What can be given for the first input that a command lacks. */
  candidates(who: Who, type: string, input: Input = {}): Answer<NextInput> {
    const { seat, command } = this.#order(who, type, input);
    return finish(this.#match.searchNextInput(seat, command));
  }

  /** Answers the open prompt as the seat that it asks, and plays on as far as needs no player. */
  answer(value: string): Reply {
    const { id = 0, seat = 0 } = this.#match.prompt ?? {};
    const reply = this.send({ type: "answer", prompt: id, value }, seat);
    this.#playOut();
    return reply;
  }

  /** Any action of a seat, such as `{ type: "undo" }`. It runs no ticks. */
  send(action: Action, seat = 0): Reply {
    return this.#match.apply(seat, action);
  }

  /** Has a seat resign, and plays the turn out if it was the last that the others waited for. */
  resign(seat = 0): Reply {
    const reply = this.#match.resign(seat);
    this.#playOut();
    return reply;
  }

  /**
   * Ends the turn of every seat that is planning and plays it out, so many times or until the match ends. A prompt stops
   * it; if one is open already, it gets its default.
   */
  endTurn(times = 1): this {
    for (let turn = 0; turn < times; turn++) {
      const { ticksPerTurn } = this.#match.policy;
      this.#match.timeUp();
      if (this.#match.resolving) this.#playOut();
      else this.tick(ticksPerTurn);
    }
    return this;
  }

  /** Runs so many ticks, or as many as are due. */
  tick(count = 1): this {
    for (let tick = 0; tick < count && this.#match.running; tick++) {
      this.#match.tick();
    }
    return this;
  }

  /** Changes the world from outside the rules. Everyone perceives the result. */
  change(change: (world: World) => void): this {
    this.#match.intervene(change);
    return this;
  }

  /** Stores the match as JSON and loads it again, as a restart would. Entities from before are then stale. */
  reload(): this {
    this.#match = fork(this.#context, this.#match.toJSON());
    return this;
  }

  noiseAt(symbol: string | number, range = 10): this {
    return this.change((world) => world.noise({ at: this.spot(symbol), range }));
  }

  #playOut(): void {
    while (this.#match.resolving) this.#match.tick();
  }

  #order(who: Who, type: string, input: Input): { seat: number; command: CommandData } {
    const { id, side } = this.the(who);
    const { aliases, view } = this.#match.side(side ?? "");
    const actor = aliases.of(id) ?? id;
    const sent = Object.entries(input).map(([name, value]) => [
      name,
      typeof value === "object" ? (aliases.of(value.id) ?? value.id) : value,
    ]);
    return { seat: view.store.get(actor)?.seat ?? 0, command: { type, actor, ...Object.fromEntries(sent) } };
  }

  #sideOf(seat: number): string {
    return this.#match.turns.seats[seat]?.side ?? "";
  }
}
