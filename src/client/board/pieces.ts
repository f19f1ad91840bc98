import { Container } from "pixi.js";
import type { EntityFrame, SeatFrame } from "../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import { sameJson } from "../../../shared/protocol/json.ts";
import type { Terrain } from "../../../shared/space/index.ts";
import { artCentre, distance, doorwayAngle, UNIT } from "./geometry.ts";
import { fillsDoorway, isThing, lookOf, numberOf, postureOf, sideColourOf } from "./looks.ts";
import { seatColour } from "./palette.ts";
import { type Appearance, Piece } from "./piece.ts";
import type { Scene } from "./scene.ts";

/** Further than this, an entity did not walk: it was seen again somewhere else. */
const STRIDE_UNITS = 3;

/** Keeps a piece on the board for each entity, and one more for each that the plans visibly change. */
export class Pieces {
  readonly root = new Container({ sortableChildren: true });
  readonly #game: GameInfo;
  readonly #terrain: Terrain;
  readonly #pieces = new Map<string, Piece>();

  constructor(game: GameInfo, terrain: Terrain) {
    this.#game = game;
    this.#terrain = terrain;
  }

  show({ view, selected }: Scene, stepMs: number): void {
    const draft = view.entities.map((entity) => view.ghosts.find(({ id }) => id === entity.id) ?? entity);
    const shown = new Set<Piece>();
    for (const [index, entity] of view.entities.entries()) {
      const ghost = draft[index] ?? entity;
      const now = this.#appearanceOf(entity, view.entities, view.seats);
      const then = this.#appearanceOf(ghost, draft, view.seats);
      const isSelected = entity.id === selected;
      const moves = ghost.at !== entity.at || ghost.holder !== entity.holder;
      const changes = moves || !sameJson(now, { ...then, elbowRoom: now.elbowRoom });
      if (entity.holder === null) {
        // Two looks on one node would be a blur, so there the planned one stands for both.
        const appearance = moves || !changes ? now : { ...then, presence: "planned" as const };
        shown.add(
          this.#place(entity.id, entity.at, { ...appearance, selected: isSelected && !moves }, stepMs),
        );
      }
      if (moves && ghost.holder === null) {
        const appearance = { ...then, presence: "planned" as const, selected: isSelected };
        shown.add(this.#place(`ghost of ${entity.id}`, ghost.at, appearance, 0));
      }
    }
    this.#removeAllBut(shown);
  }

  /** Returns true while any piece is still on its way. */
  advance(elapsedMs: number, scale: number): boolean {
    const pieces = [...this.#pieces.values()];
    for (const piece of pieces) piece.advance(elapsedMs, scale);
    return pieces.some(({ glide }) => glide.moving);
  }

  #place(key: string, node: number, appearance: Appearance, stepMs: number): Piece {
    const at = artCentre(this.#terrain, node);
    const piece = this.#pieces.get(key) ?? new Piece(at);
    if (!this.#pieces.has(key)) this.root.addChild(piece.root);
    this.#pieces.set(key, piece);
    piece.dress(appearance);
    const units = distance(piece.glide.at, at) / UNIT;
    // In real time a step takes as many ticks as it is long.
    const ticks = this.#game.realTime ? Math.max(1, units) : 1;
    piece.glide.headFor(at, units <= STRIDE_UNITS ? stepMs * ticks : 0);
    return piece;
  }

  #removeAllBut(shown: ReadonlySet<Piece>): void {
    for (const [key, piece] of this.#pieces) {
      if (shown.has(piece)) continue;
      piece.root.destroy({ children: true });
      this.#pieces.delete(key);
    }
  }

  #appearanceOf(entity: EntityFrame, among: readonly EntityFrame[], seats: readonly SeatFrame[]): Appearance {
    const { shape, colour, badge = "" } = lookOf(this.#game, entity);
    const figures = among.filter(
      (other) => other.at === entity.at && lookOf(this.#game, other).shape === "figure",
    );
    return {
      shape,
      colour,
      badge,
      seatColour: entity.seat === null ? null : seatColour(entity.seat),
      sideColour: sideColourOf(seats, entity.side),
      angle: fillsDoorway(shape) ? doorwayAngle(this.#terrain, entity.at) : (entity.facing * Math.PI) / 180,
      number: numberOf(entity),
      emote: entity.emote,
      presence: entity.remembered ? "remembered" : "seen",
      selected: false,
      underfoot: isThing(shape) && figures.length > 0,
      posture: postureOf(entity),
      elbowRoom: shape === "figure" ? figures.indexOf(entity) - (figures.length - 1) / 2 : 0,
      load: among.filter(({ holder }) => holder === entity.id).map((thing) => lookOf(this.#game, thing)),
    };
  }
}
