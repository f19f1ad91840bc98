import type { FrameExtras, Outcome, Phase, SeatFrame } from "../../../shared/protocol/frame.ts";
import { withVictory } from "./frames/main-objectives.ts";
import { type Picture, RevealedPicture } from "./frames/pictures.ts";
import { NO_PLAN, type Plan } from "./frames/plan-frames.ts";
import { Scoreboard } from "./frames/scoreboard.ts";
import { SideFrames } from "./frames/side-frames.ts";
import type { Side } from "./perception/side.ts";
import { PUBLIC } from "./perception/view.ts";
import type { Prompts } from "./resolving/prompts.ts";
import type { Simulation } from "./simulation.ts";
import type { Turns } from "./turns/turns.ts";

export interface MatchFrame extends Picture, Plan, FrameExtras {
  readonly phase: Phase;
  readonly seats: readonly Omit<SeatFrame, "name" | "connected">[];
  readonly outcome: Outcome | null;
}

/** Puts what each side knows together with the match's public facts: the turns, an open prompt, the scoreboard and the outcome. */
export class MatchFrames {
  readonly #simulation: Simulation;
  readonly #turns: Turns;
  readonly #prompts: Prompts;
  readonly #sides: ReadonlyMap<string, SideFrames>;
  readonly #revealed: RevealedPicture;
  readonly #scoreboard: Scoreboard;

  constructor(simulation: Simulation, turns: Turns, prompts: Prompts) {
    this.#simulation = simulation;
    this.#turns = turns;
    this.#prompts = prompts;
    this.#sides = new Map(simulation.sides.map((side) => [side.name, new SideFrames(side, turns.data)]));
    this.#revealed = new RevealedPicture(simulation.state);
    this.#scoreboard = new Scoreboard(simulation.state);
  }

  of(side: string): SideFrames {
    const frames = this.#sides.get(side);
    if (!frames) throw new RangeError(`No seat is on the side "${side}".`);
    return frames;
  }

  frame(side: Side, seat: number): MatchFrame {
    const { name } = side;
    const { outcome, state } = this.#simulation;
    const phase = outcome ? "over" : this.#turns.phaseOf(name);
    const seats = this.#seatsFor(side, phase);
    const showsPlan = !outcome && this.#turns.isPlanning(name);
    if (state.rules.game.hasSeatFrames) {
      const parts = this.of(name).forSeat(seat, showsPlan);
      const extras = {
        matchTurn: this.#turns.matchTurn,
        gamePhase: state.clock.phase,
        order: side.view.order,
        prompt: this.#prompts.frameFor(name, seat),
      };
      return { ...parts, ...this.#withPublicFacts(name, parts), ...extras, phase, seats, outcome };
    }
    const { tick, entities, sight, log, cues, panel, widgets, floor, ground } = this.picture(name);
    const { ghosts, entries, underWay, plannedGround } = showsPlan ? this.of(name).plan : NO_PLAN;
    return {
      tick,
      entities,
      sight,
      log,
      cues,
      panel,
      widgets,
      ghosts,
      entries,
      underWay,
      floor,
      ground,
      plannedGround,
      phase,
      seats,
      outcome,
    };
  }

  picture(side: string): Picture {
    return this.#withPublicFacts(side, this.of(side).picture);
  }

  revealedPicture(): Picture {
    const { tick, sight, log, cues, panel, widgets, floor } = this.picture(PUBLIC);
    const { entities, ground } = this.#revealed;
    return { tick, entities, sight, log, cues, panel, widgets, floor, ground };
  }

  #seatsFor({ name, planner }: Side, phase: Phase): MatchFrame["seats"] {
    const isOpen = phase === "plan" && !this.#prompts.open;
    return this.#turns.data.seats.map((seat, id) => ({
      id,
      side: seat.side,
      turn: seat.turn,
      ended: seat.ended,
      planning: isOpen && !seat.resigned && this.#turns.isCurrent(id),
      canUndoEdit: seat.side === name && planner.canUndoEdit(id),
      canRedo: seat.side === name && planner.canRedo(id),
    }));
  }

  #withPublicFacts(side: string, picture: Picture): Picture {
    return side === PUBLIC
      ? this.#scoreboard.addTo(picture)
      : withVictory(picture, side, this.#simulation.outcome);
  }
}
