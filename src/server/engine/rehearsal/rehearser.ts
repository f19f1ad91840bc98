import type { CommandData, Preview } from "../../../../shared/protocol/frame.ts";
import type { Answer } from "../../../../shared/protocol/reply.ts";
import type { View } from "../perception/view.ts";
import type { Draft, Drafted } from "../planning/draft.ts";
import type { Planner } from "../planning/planner.ts";
import type { Entry } from "../planning/undo-stack.ts";
import { type KnownTurns, knownTurns } from "../turns/order.ts";
import type { TurnData } from "../turns/turns.ts";
import type { EntityData } from "../world/entity-data.ts";
import { ImaginedState } from "../world/imagined-state.ts";
import { Rehearsal } from "./rehearsal.ts";

/** Rehearses one side's plan. Like the planner, it is handed the side's view and the public turn order, and nothing else. */
export class Rehearser {
  readonly #side: string;
  readonly #view: ImaginedState;
  readonly #known: Pick<View, "order">;
  readonly #planner: Planner;
  readonly #turns: TurnData;
  /** A copy of the view that each rehearsal is played on, and that is then set back. It is valid until the view is edited. */
  #copy:
    | { readonly state: ImaginedState; readonly clock: TurnData; readonly viewEdits: number; edits: number }
    | undefined;

  constructor(
    side: string,
    view: ImaginedState,
    known: Pick<View, "order">,
    planner: Planner,
    turns: TurnData,
  ) {
    this.#side = side;
    this.#view = view;
    this.#known = known;
    this.#planner = planner;
    this.#turns = turns;
  }

  /** What a command would show if it were queued now. */
  preview(seat: number, command: CommandData): Answer<Preview> {
    const trial = this.#planner.draftWith(seat, command);
    return trial.ok ? { ok: true, ...previewOf(trial.drafted, this.rehearse(trial.draft)) } : trial;
  }

  /** The view with these records in it. It is good until the next rehearsal. */
  viewWith(records: Iterable<EntityData>): ImaginedState {
    const { state } = this.#freshCopy();
    for (const record of records) state.store.set(record.id, record);
    return state;
  }

  rehearse(draft: Draft): Rehearsal {
    const { running } = this.#planner.commands;
    const queued: Entry[] = [];
    for (const { entry, result } of draft.results.slice(running.length)) {
      const script = entry.script ?? (result.ok ? result.script : null);
      // Nothing is undone in a rehearsal, so all can be on one stack.
      if (script) queued.push({ id: entry.id, seat: 0, command: entry.command, script });
    }
    const { state, turns } = this.#freshCopy();
    const plan = { stacks: [[0, { queued, undone: [] }] as const], work: running };
    const rehearsal = new Rehearsal(state, turns, this.#side, plan);
    rehearsal.completeFrom(draft, this.#view.store);
    return rehearsal;
  }

  #freshCopy(): { readonly state: ImaginedState; readonly turns: KnownTurns } {
    const turns = knownTurns(this.#view, this.#turns, this.#known.order);
    const { rules, store } = this.#view;
    const known = this.#copy;
    if (!rules.isPlain && known?.viewEdits === store.edits) {
      known.state.store.resetTo(store, known.edits);
      known.edits = known.state.store.edits;
      return {
        state: known.state,
        turns: { data: Object.assign(known.clock, turns.data), next: turns.next },
      };
    }
    const state = new ImaginedState(rules, store.clone(), turns.data);
    this.#copy = { state, clock: turns.data, viewEdits: store.edits, edits: 0 };
    return { state, turns };
  }
}

export function previewOf({ entry, result }: Drafted, rehearsal: Rehearsal): Preview {
  const shown = rehearsal.commands.get(entry.id);
  const odds = shown?.steps.odds ?? (result.ok ? result.odds : 1);
  return { cost: result.ok ? result.cost : 0, odds, marks: shown?.marks ?? [] };
}
