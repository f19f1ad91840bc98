import type { CommandData, Preview } from "../../../../shared/protocol/frame.ts";
import type { Answer } from "../../../../shared/protocol/reply.ts";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { SeatTicks } from "../perception/seat-secrets.ts";
import type { View } from "../perception/view.ts";
import type { Planner } from "../planning/planner.ts";
import { Rehearser } from "../rehearsal/rehearser.ts";
import type { TurnData } from "../turns/turns.ts";
import type { ImaginedState } from "../world/imagined-state.ts";
import { type Picture, SidePicture } from "./pictures.ts";
import { NO_PLAN, type Plan, PlanFrames } from "./plan-frames.ts";
import { SeatFrames, type SeatParts } from "./seat-frames.ts";

interface Viewer {
  readonly name: string;
  readonly view: View;
  readonly viewState: ImaginedState;
  readonly planner: Planner;
  readonly seatTicks: SeatTicks | undefined;
}

/** All that one side is shown. It is handed the side's view, its plan and the public turn order, and nothing else. */
export class SideFrames {
  readonly #picture: SidePicture;
  readonly #plan: PlanFrames;
  readonly #rehearser: Rehearser;

  readonly #viewer: Viewer;
  /** By seat, each of which has its own caches. Replays have one apart, as they never show a plan. */
  readonly #seats = new Map<number | "replay", SeatFrames>();

  constructor(viewer: Viewer, turns: TurnData) {
    const { name, view, viewState, planner } = viewer;
    this.#viewer = viewer;
    this.#rehearser = new Rehearser(name, viewState, view, planner, turns);
    this.#picture = new SidePicture(name, view, viewState);
    this.#plan = new PlanFrames(viewState, planner, this.#rehearser);
  }

  /** What the whole side knows, without its plan. */
  get picture(): Picture {
    return this.#viewer.seatTicks ? this.#partsFor("replay", false) : this.#picture.current;
  }

  get plan(): Plan {
    return this.#plan.current;
  }

  /** In a game with extras. */
  forSeat(seat: number, showsPlan: boolean): SeatParts {
    return this.#partsFor(seat, showsPlan);
  }

  preview(seat: number, command: CommandData): Answer<Preview> {
    return this.#rehearser.preview(seat, command);
  }

  #partsFor(reader: number | "replay", showsPlan: boolean): SeatParts {
    const { name, viewState, seatTicks } = this.#viewer;
    const seat = reader === "replay" ? NO_SEAT : reader;
    const frames = this.#seats.get(reader) ?? new SeatFrames(name, seat, viewState);
    this.#seats.set(reader, frames);
    const [plan, draft] = showsPlan ? [this.plan, this.#plan.ending] : [NO_PLAN, viewState];
    return frames.of({ picture: this.#picture.current, plan, draft, tick: seatTicks?.of(seat) ?? 0 });
  }
}
