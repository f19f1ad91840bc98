import type { CommandData } from "../../../../shared/protocol/frame.ts";
import type { PlannedCommand, Score, ScratchDraft } from "../definition/bot.ts";
import { Candidates, commandsFor } from "../planning/candidates.ts";
import { Draft } from "../planning/draft.ts";
import type { Planner } from "../planning/planner.ts";
import type { Entry } from "../planning/undo-stack.ts";
import { shuffled } from "../world/chance.ts";
import type { WorldState } from "../world/world-state.ts";

/** A draft that a bot can try commands on. It is made from the side's view and plan, and nothing that it does is queued. */
export class BotDraft implements ScratchDraft {
  readonly queued: readonly PlannedCommand[];
  readonly #draft: Draft;
  readonly #view: WorldState;
  readonly #planner: Planner;
  readonly #owner: { readonly side: string; readonly seat: number };
  readonly #base: readonly Entry[];
  /** The same entry for the same command, by which the draft tells how far to rewind. */
  readonly #entries = new WeakMap<CommandData, Entry>();
  #plan: readonly PlannedCommand[];

  constructor(view: WorldState, planner: Planner, side: string, seat: number) {
    this.#draft = new Draft(view.rules, view.store, view.clock);
    this.#view = view;
    this.#planner = planner;
    this.#owner = { side, seat };
    this.#base = planner.draft.results.map(({ entry }) => entry);
    this.#draft.show(this.#base);
    this.queued = this.#ownCommands();
    this.#plan = this.queued;
  }

  show(commands: readonly CommandData[]): void {
    this.#draft.show([...this.#base, ...commands.map((command) => this.#entryOf(command))]);
    this.#plan = this.#ownCommands();
  }

  untried(random: () => number, only?: string): Iterator<CommandData | undefined>[] {
    const { state } = this.#draft;
    const actors = state.handles.actors.filter(
      ({ id, canAct }) => (only ?? id) === id && canAct && this.#planner.commandsActor(this.#owner.seat, id),
    );
    const sources = actors.flatMap((actor) =>
      commandsFor(state, actor).map(([type, definition]) =>
        new Candidates(state, actor, definition, (values) => shuffled(values, random)).mixes({
          type,
          actor: actor.id,
        }),
      ),
    );
    return shuffled(sources, random);
  }

  score(score: Score, command?: CommandData): ReturnType<ScratchDraft["score"]> {
    if (!command) return { cost: 0, odds: 1, score: this.#ask(score, this.#plan) };
    return this.#draft.supposing(command, ({ cost, odds }) => ({
      cost,
      odds,
      score: this.#ask(score, [...this.#plan, { command, cost, odds }]),
    }));
  }

  #ask(score: Score, plan: readonly PlannedCommand[]): number {
    const { state } = this.#draft;
    const { side, seat } = this.#owner;
    const odds = plan.reduce((product, each) => product * each.odds, 1);
    const value = state.asSeat(seat, () =>
      score(state.world, { side, seat, view: this.#view.world, plan, odds }),
    );
    if (Number.isFinite(value)) return value;
    throw new RangeError(`The game's score is ${value}. It must be a finite number.`);
  }

  #entryOf(command: CommandData): Entry {
    const entry = this.#entries.get(command) ?? { id: 0, seat: this.#owner.seat, command, script: null };
    this.#entries.set(command, entry);
    return entry;
  }

  #ownCommands(): PlannedCommand[] {
    return this.#draft.results.flatMap(({ entry: { seat, command }, result }) =>
      seat === this.#owner.seat && result.ok ? { command, cost: result.cost, odds: result.odds } : [],
    );
  }
}
