import type { Dice } from "./dice.ts";
import type { Entity } from "./entity.ts";
import type { GameEvent } from "./event.ts";
import type { Rules } from "./rules.ts";
import type { EntityData, Scene } from "./scene.ts";
import { World } from "./world.ts";

export interface Clock {
  readonly turn: number;
  /** Ticks since the turn began. */
  readonly tick: number;
  /** What memories age by, in ticks. */
  readonly time: number;
}

/** What a piece of rules did to a stage: enough to take it back. */
export interface Recording {
  readonly changes: { readonly id: string; readonly before: EntityData | undefined }[];
  readonly events: GameEvent[];
}

/**
 * A scene with rules running on it. Only the real world's stage has dice: on any other, chances succeed
 * and `onResolve` is skipped. Rules get at it through `world`, and can write only while it is recording.
 */
export class Stage {
  readonly rules: Rules;
  readonly scene: Scene;
  readonly clock: Clock;
  readonly dice: Dice | undefined;
  readonly world: World = new World(this);
  readonly #handles = new Map<string, Entity>();
  readonly #draws = new Map<string, number>();
  #recording: (Recording & { readonly cause: string | null }) | undefined;
  #secretsOpen = false;

  constructor(rules: Rules, scene: Scene, clock: Clock, dice?: Dice) {
    this.rules = rules;
    this.scene = scene;
    this.clock = clock;
    this.dice = dice;
  }

  get secretsOpen(): boolean {
    return this.#secretsOpen;
  }

  /** The same handle each time, so that rules can compare entities with `===`. */
  entity(id: string): Entity | undefined {
    const data = this.scene.get(id);
    if (!data) return undefined;
    const handle = this.#handles.get(id) ?? new (this.rules.kind(data.kind).Handle)(this, data);
    this.#handles.set(id, handle);
    return handle;
  }

  /** Lets `work` write, on behalf of a side. If it throws, nothing has changed. */
  record(cause: string | null, work: () => void): Recording {
    const recording = { changes: [], events: [], cause };
    this.#recording = recording;
    try {
      work();
      return recording;
    } catch (error) {
      this.revert(recording);
      throw error;
    } finally {
      this.#recording = undefined;
    }
  }

  revert({ changes }: Recording): void {
    for (const { id, before } of changes.toReversed()) this.scene.set(id, before);
  }

  withSecrets<T>(work: () => T): T {
    const wasOpen = this.#secretsOpen;
    this.#secretsOpen = true;
    try {
      return work();
    } finally {
      this.#secretsOpen = wasOpen;
    }
  }

  write(id: string, after: EntityData | undefined): void {
    this.#open().changes.push({ id, before: this.scene.get(id) });
    this.scene.set(id, after);
  }

  update(id: string, change: Partial<EntityData>): void {
    const before = this.scene.get(id);
    if (!before) throw new Error(`${id} was removed, and cannot be changed.`);
    this.write(id, { ...before, ...change });
  }

  emit(event: Omit<GameEvent, "cause">): void {
    const { events, cause } = this.#open();
    events.push({ ...event, cause });
  }

  /** Whether an actor's next roll of this tick succeeds. */
  succeeds(actor: string, odds: number): boolean {
    if (!this.dice) return true;
    const draw = this.#draws.get(actor) ?? 0;
    this.#draws.set(actor, draw + 1);
    return this.dice.roll("chance", this.clock.turn, this.clock.tick, actor, draw) < odds;
  }

  beginTick(): void {
    this.#draws.clear();
  }

  #open(): Recording & { readonly cause: string | null } {
    if (this.#recording) return this.#recording;
    throw new Error("The world can be changed only in a command's execute, or in a game's setup.");
  }
}
