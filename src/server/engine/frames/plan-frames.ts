import { sameJson } from "../../../../shared/json.ts";
import type { EntityFrame, Frame, PlanEntry } from "../../../../shared/protocol/frame.ts";
import { sortedIds } from "../../../../shared/protocol/ids.ts";
import type { Draft, Drafted } from "../planning/draft.ts";
import type { Planner } from "../planning/planner.ts";
import type { Rehearsal } from "../rehearsal/rehearsal.ts";
import { previewOf, type Rehearser } from "../rehearsal/rehearser.ts";
import { ImaginedState } from "../world/imagined-state.ts";
import type { WorldState } from "../world/world-state.ts";
import { frameOf } from "./entity-frames.ts";
import { plannedCells } from "./ground-frames.ts";

export type Plan = Pick<Frame, "ghosts" | "entries" | "underWay" | "plannedGround">;

export const NO_PLAN: Plan = { ghosts: [], entries: [] };

/** A side's plan as clients are sent it. As with its entities, what has not changed stays the very same object. */
export class PlanFrames {
  readonly #view: WorldState;
  readonly #planner: Planner;
  readonly #rehearser: Rehearser;
  /** Valid while the draft and each of its results are the very same. */
  #last: { readonly draft: Draft; readonly results: readonly Drafted[]; readonly plan: Plan } | undefined;
  #ending: WorldState;

  constructor(view: WorldState, planner: Planner, rehearser: Rehearser) {
    this.#view = view;
    this.#ending = view;
    this.#planner = planner;
    this.#rehearser = rehearser;
  }

  get current(): Plan {
    const { draft } = this.#planner;
    const { results } = draft;
    const last = this.#last;
    const isSame = last?.draft === draft && last.results.length === results.length;
    if (isSame && last.results.every((each, index) => each === results[index])) return last.plan;
    const rehearsal = this.#rehearser.rehearse(draft);
    const { ghosts, entries } = last?.plan ?? NO_PLAN;
    const { running } = this.#planner.commands;
    const plan = {
      ghosts: this.#ghosts(rehearsal, ghosts),
      entries: this.#entries(rehearsal, entries),
      plannedGround: plannedCells(this.#view.store.ground, rehearsal.ground),
      underWay:
        running.length > 0 ? running.map(({ id, seat, command }) => ({ id, seat, command })) : undefined,
    };
    this.#last = { draft, results: [...results], plan };
    if (this.#view.rules.game.hasSeatFrames) this.#ending = endingOf(this.#view, rehearsal);
    return plan;
  }

  /**
   * In a game with extras, the view as the `current` plan leaves it. It is the rehearsal's and not the draft's, so that a
   * purse agrees with the ghosts where a command runs out of time.
   */
  get ending(): WorldState {
    return this.#ending;
  }

  /** An actor's own marks are on its ghost, even if the plan leaves it as it is: entities change only with the view. */
  #ghosts({ ghosts, actors }: Rehearsal, before: readonly EntityFrame[]): readonly EntityFrame[] {
    if (ghosts.size === 0 && actors.size === 0) return NO_PLAN.ghosts;
    const { store, handles } = this.#rehearser.viewWith(ghosts.values());
    const ids = sortedIds([...new Set([...ghosts.keys(), ...actors.keys()])]);
    const frames: EntityFrame[] = [];
    for (const record of store.records(ids)) {
      const [entity, former] = [handles.get(record.id), before.find(({ id }) => id === record.id)];
      if (entity && !entity.isOffBoard)
        frames.push(frameOf(entity, record, actors.get(record.id)?.marks, former));
    }
    return frames;
  }

  /** Without those that actors have begun, which come first on the draft. */
  #entries(rehearsal: Rehearsal, before: readonly PlanEntry[]): PlanEntry[] {
    const { draft, commands } = this.#planner;
    const haveRolled = new Set<string>();
    const entries = draft.results.map((drafted): PlanEntry => {
      const { id, seat, command, script } = drafted.entry;
      const { cost, odds, marks } = previewOf(drafted, rehearsal);
      const conditional = haveRolled.has(command.actor);
      if (odds < 1) haveRolled.add(command.actor);
      // One that has been handed over is tried in any case, and its way may have cleared by then.
      const isTaken = rehearsal.commands.get(id)?.steps.odds !== undefined;
      const blocked =
        drafted.result.ok || isTaken ? (rehearsal.commands.get(id)?.setback ?? null) : drafted.result.message;
      return { id, seat, command, cost, odds, marks, blocked, conditional, sent: script !== null };
    });
    return entries.slice(commands.running.length).map((entry, index) => {
      const former = before[index];
      return former && isSameEntry(entry, former) ? former : entry;
    });
  }
}

function endingOf(view: WorldState, { ghosts, removed, ground }: Rehearsal): WorldState {
  if (ghosts.size + removed.size === 0 && ground === view.store.ground) return view;
  const store = view.store.clone().setGround(ground);
  for (const id of removed) store.set(id, undefined);
  for (const [id, record] of ghosts) store.set(id, record);
  return new ImaginedState(view.rules, store, view.clock);
}

function isSameEntry(a: PlanEntry, b: PlanEntry): boolean {
  const isSamePrice = a.cost === b.cost && a.odds === b.odds && a.conditional === b.conditional;
  const isSameState = a.blocked === b.blocked && a.sent === b.sent;
  return a.id === b.id && isSamePrice && isSameState && sameJson(a.marks, b.marks);
}
