import type { Entity } from "../world/entity.ts";
import type { Budget } from "./budget.ts";

/** The few things that a turn policy can ask and do. All of a policy's state is in here. */
export interface TurnControl {
  /** Every side that has actors, those with seats first. */
  readonly sides: readonly string[];
  /** The sides whose turn it is. */
  readonly current: readonly string[];
  /** Ticks since the turn began. */
  readonly tick: number;
  /** Whether the current sides have any seat that is still in the match. */
  readonly seated: boolean;
  /** Whether no seat of the current sides is still planning. */
  readonly allEnded: boolean;
  /** Begins a turn for these sides: fresh points, and empty undo stacks. */
  giveTurn(sides: readonly string[]): void;
  /** Sets whether the current sides may plan, and whether ticks run. */
  set(mode: { readonly planning: boolean; readonly running: boolean }): void;
  /** Hands the queued commands of one seat, or of all the current sides, to their actors. */
  handOver(seat?: number): void;
  /** Begins a turn for one seat alone. */
  renew(seat: number): void;
  /** Counts the match's turn up. */
  nextTurn(): void;
  /** Tells the game that a turn has begun, as `giveTurn` does, and changes nothing else. */
  publishTurnBegan(): void;
  /** Ages memories and effects. */
  age(ticks: number): void;
  /** Asks the game whether another phase is due. If so, that phase's policy begins a round. */
  changePhase(): boolean;
  /** Has the next round begun, by whichever policy then holds. */
  beginRound(): void;
  /** Puts the actors in their order for a round. It is nobody's turn yet. */
  beginOrder(): void;
  /** Goes on to the next in that order, and gives it its turn if it can act. False at the order's end. */
  activateNext(): boolean;
  /** It is nobody's turn. */
  deactivate(): void;
}

/**
 * When seats plan and when ticks run. It is opaque: get one from `together`, `alternating`, `live` or `initiative`, and
 * mix them with a game's `phases`. What makes one work is internal, so an object of your own will not do.
 */
export interface TurnPolicy {
  /** What a host chooses it by. */
  readonly name: string;
  /** @internal */
  readonly budget: Budget;
  /** Whether the world runs on while players plan. It is for clients and the lobby, which offers no turn timer then. */
  readonly realTime: boolean;
  /** How long the server lets each tick show. */
  readonly tickMs: number;
  /** The length of a turn, for ageing memories and for showing what a brain means to do. */
  readonly ticksPerTurn: number;
  /** If actors take turns one by one: an actor's initiative, or undefined for one that takes none. @internal */
  rankOf?(actor: Entity): number | undefined;
  /** @internal */
  begin(turns: TurnControl): void;
  /** A seat has ended its turn; with none, no seat is left that could. @internal */
  onEnded(turns: TurnControl, seat: number | undefined): void;
  /** @internal */
  onCommit?(turns: TurnControl, seat: number): void;
  /** `busy` tells whether any actor has more to do. @internal */
  onTick(turns: TurnControl, busy: boolean): void;
}

export interface Pace {
  /** Ticks per turn. An actor takes a step per tick, so allow more than its points. 12 by default. */
  readonly ticks?: number;
  /** How long each tick shows. */
  readonly tickMs?: number;
}

export const PLANNING = { planning: true, running: false } as const;
export const RESOLVING = { planning: false, running: true } as const;

export function paceOf({ ticks = 12, tickMs = 160 }: Pace): Pick<TurnPolicy, "ticksPerTurn" | "tickMs"> {
  if (!Number.isInteger(ticks) || ticks < 1) throw new RangeError(`A turn cannot have ${ticks} ticks.`);
  if (!(tickMs >= 0)) throw new RangeError(`A tick cannot last ${tickMs} ms.`);
  return { ticksPerTurn: ticks, tickMs };
}
