/** What each action and gesture does in a match. Buttons, keys and gamepads all come through here. */

import type { TalkLine } from "../../../../shared/protocol/frame.ts";
import type { Point, Terrain } from "../../../../shared/space/index.ts";
import type { Camera } from "../../board/camera.ts";
import { exploredBox } from "../../board/known-ground.ts";
import type { Player } from "../../connection/index.ts";
import type { CommandBuilder } from "../commands/command-builder.ts";
import { canPlan, canReopen, planned } from "../commands/draft.ts";
import { numbered, seatActorsOf } from "../commands/issuers.ts";
import { targetNodes } from "../commands/targets.ts";
import { Observable } from "../observable.ts";
import { type ActionHandlers, COMMAND_SLOTS, DIRECTIONS, type Direction } from "./actions.ts";
import { cameraHandlers, type NodeListener } from "./camera-controls.ts";
import { Cooldown } from "./cooldown.ts";
import { cycleFrom, stepFrom } from "./cursor.ts";

export interface Controlled {
  readonly player: Player;
  /** Of one floor, for where its nodes lie. The ground on them is the builder's to tell. */
  readonly terrain: Terrain;
  readonly builder: CommandBuilder;
  readonly camera: Camera;
}

export class MatchControls implements NodeListener {
  /** While this says whom it is for, the next place picked is pinged, and nothing is queued. */
  readonly pinging = new Observable<TalkLine["to"] | null>(null);
  readonly endTurnCooldown = new Cooldown();
  readonly #match: Controlled;
  /** Where the cursor's present run of steps began. */
  #lane: { readonly direction: Direction; readonly from: Point } | undefined;

  constructor(match: Controlled) {
    this.#match = match;
  }

  get handlers(): ActionHandlers {
    const { player, builder, camera } = this.#match;
    const commands = COMMAND_SLOTS.map((slot, index) => [slot, () => this.#chooseNumbered(index)]);
    const planning: ActionHandlers = {
      up: () => this.#step("up"),
      down: () => this.#step("down"),
      left: () => this.#step("left"),
      right: () => this.#step("right"),
      confirm: () => this.#confirm(),
      nextTarget: () => builder.withTargets(() => this.#jumpToTarget(1)),
      previousTarget: () => builder.withTargets(() => this.#jumpToTarget(-1)),
      nextActor: () => this.#cycle(1),
      previousActor: () => this.#cycle(-1),
      undo: () => builder.back() || builder.report(player.undoEdit(), "undo"),
      redo: () => builder.report(player.redo(), "redo"),
      clearPlan() {
        const actor = builder.state.actor ?? seatActorsOf(player.game, player.view)[0]?.id;
        return actor !== undefined && builder.report(player.clear(actor), "undo");
      },
      commit: () => player.game.canCommit && builder.report(player.commit()),
    };
    const inOrder = Object.entries(planning).map(([action, handler]) => [
      action,
      () => builder.inOrder(handler),
    ]);
    return {
      ...cameraHandlers(camera),
      ...Object.fromEntries([...commands, ...inOrder]),
      // A second press would end the next turn too, or reopen this one. In real time it would do no harm.
      endTurn: () =>
        player.game.realTime ? this.#endTurn() : this.endTurnCooldown.run(() => this.#endTurn()),
      cancel: () => this.cancel(),
      ping: () => player.ticket && this.pinging.set("side"),
    };
  }

  point(node: number | null): void {
    this.#match.builder.point(node);
  }

  pick(node: number | null, unseen = false): void {
    const { player, builder } = this.#match;
    const to = this.pinging.value;
    this.pinging.set(null);
    if (to === null) void builder.pick(node, unseen);
    else if (node !== null) void builder.report(player.ping(node, to));
  }

  cancel(): void {
    this.pinging.set(null);
    this.#match.builder.cancel();
  }

  /** Keeps the camera on the selected actor and the explored ground until the returned function is called. */
  trackSelection(): () => void {
    const { player, terrain, builder, camera } = this.#match;
    let followed: string | null = null;
    let framedAt: number | undefined;
    function track(): void {
      // The next floor has a camera of its own.
      if (player.ground.base !== terrain) return;
      const { tick, entities } = player.view;
      if (framedAt !== tick) camera.frame(exploredBox(player.ground, entities));
      framedAt = tick;
      const { actor } = builder.state;
      // The body, not the ghost: the board must not slide away between two clicks.
      const body = player.view.entities.find(({ id }) => id === actor);
      camera.track(body ? terrain.graph.position(body.at) : null);
      if (actor !== followed) camera.follow();
      followed = actor;
    }
    track();
    return builder.subscribe(track);
  }

  /** Where the cursor starts: at the end of the selected actor's plan, or without one in the middle. */
  get #home(): number {
    const { player, builder, terrain } = this.#match;
    return planned(player.view, builder.state.actor)?.at ?? Math.floor(terrain.graph.size / 2);
  }

  /** It is looked up at each press, as the commands change with the phase, and the cards with the plan. */
  #chooseNumbered(index: number): void {
    const { player, builder } = this.#match;
    const source = numbered(player.game, player.view, builder.state)[index];
    if (source) builder.choose(source);
  }

  #endTurn(): Promise<void> {
    const { player, builder } = this.#match;
    return builder.inOrder(() => {
      if (canPlan(player.view)) return builder.report(player.endTurn(), "endTurn");
      return canReopen(player.view) && builder.report(player.reopenTurn());
    });
  }

  #confirm(): void {
    const { pointer } = this.#match.builder.state;
    if (pointer === null) this.#show(this.#home);
    else this.pick(pointer);
  }

  #step(direction: Direction): void {
    const { builder } = this.#match;
    const { terrain } = builder.situation;
    const node = builder.state.pointer ?? this.#home;
    if (this.#lane?.direction !== direction) this.#lane = { direction, from: terrain.graph.position(node) };
    this.#show(stepFrom(terrain, node, DIRECTIONS[direction], this.#lane.from) ?? node);
  }

  /** To the next legal target of the active command, or without one to the next thing known. */
  #jumpToTarget(step: 1 | -1): void {
    const { player, terrain, builder } = this.#match;
    const { actor, aim, pointer, ground } = builder.state;
    const things = player.view.entities.map(({ at }) => at).filter((node) => node !== this.#home);
    // A seat with no piece has nothing to walk up to, and wants the places for its own command.
    const idle = actor === null && ground.length > 0 ? ground : things;
    const others = aim ? targetNodes(builder.situation, aim) : idle;
    const next = cycleFrom(terrain, others, this.#home, pointer, step);
    if (next !== undefined) this.#show(next);
  }

  #cycle(step: 1 | -1): void {
    this.#match.builder.cycle(step);
    this.point(this.#home);
  }

  #show(node: number): void {
    const { terrain, camera } = this.#match;
    this.point(node);
    camera.reveal(terrain.graph.position(node));
  }
}
