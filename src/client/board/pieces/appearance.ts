/** Which pieces a view puts on the board, and how each looks. Nothing here draws. */

import { sameJson } from "../../../../shared/json.ts";
import type { Art, Clip, Sprite } from "../../../../shared/protocol/art.ts";
import type { EntityFrame } from "../../../../shared/protocol/frame.ts";
import type { GameInfo, Look } from "../../../../shared/protocol/game-info.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { View } from "../../connection/view.ts";
import { doorwayAngle } from "../geometry.ts";
import {
  afflictionsOf,
  emblemOf,
  fillsDoorway,
  isCreature,
  isSign,
  isThing,
  lookOf,
  meterOf,
  numberOf,
  postureOf,
  sideColourOf,
  varietyOf,
} from "../looks.ts";
import { seatColour } from "../palette.ts";
import type { ShapeStyle } from "./shape-style.ts";

export interface Appearance extends ShapeStyle {
  readonly shape: Look["shape"];
  /** The game's own picture, in place of the shape. */
  readonly sprite: Sprite | null;
  /** Its animations, which come before the sprite. */
  readonly clips: readonly Clip[];
  /** A sign of one character on a figure's chest. */
  readonly insignia: string;
  readonly badge: string;
  readonly emblem: string;
  readonly emote: string | null;
  /** A sign or a word for each of the game's own effects that it is under. */
  readonly afflictions: readonly string[];
  readonly wish: Look["shape"] | null;
  /** `planned` is what the plans would leave of it, if that is another value. */
  readonly meter: { readonly value: number; readonly max: number; readonly planned?: number } | null;
  /** The colour of the seat that commands it, if any does. */
  readonly seatColour: string | null;
  /** It is watching for this side, or plays against it. */
  readonly hostile: boolean;
  readonly presence: "seen" | "remembered" | "planned";
  /** A thing underfoot is drawn beside the figure that would hide it. */
  readonly underfoot: boolean;
  readonly posture: ReturnType<typeof postureOf>;
  /** Figures that share a node stand side by side: how many places this one is right of the middle. */
  readonly elbowRoom: number;
  /** The things that it carries. */
  readonly load: readonly Look[];
}

export interface PieceSpec {
  /** An entity's id, or for its ghost something else. */
  readonly key: string;
  readonly node: number;
  readonly appearance: Appearance;
  readonly selected: boolean;
}

export interface BoardSetup {
  readonly game: GameInfo;
  readonly terrain: Terrain;
  readonly sprites: Art["sprites"];
  readonly clips?: Art["clips"];
}

/** A spec for each entity that is not carried, and one more for each that the plans move or make. */
export function pieceSpecsOf(setup: BoardSetup, view: View, selected: string | null): PieceSpec[] {
  const ghosts = new Map(view.ghosts.map((ghost) => [ghost.id, ghost]));
  const known = new Set(view.entities.map(({ id }) => id));
  const made = view.ghosts.filter(({ id, holder }) => !known.has(id) && holder === null);
  const draft = [...view.entities.map((entity) => ghosts.get(entity.id) ?? entity), ...made];
  const [asItIs, asPlanned] = [
    appearanceBuilder(setup, view, view.entities),
    appearanceBuilder(setup, view, draft),
  ];
  const present = view.entities.flatMap((entity, index) => {
    const ghost = draft[index] ?? entity;
    const [now, then] = [asItIs(entity), asPlanned(ghost)];
    const isSelected = entity.id === selected;
    const moves = ghost.at !== entity.at || ghost.holder !== entity.holder;
    const roles: PieceSpec[] = [];
    if (entity.holder === null) {
      // Two looks on one node would be a blur, so there the planned one stands for both.
      const changes = !moves && ghost !== entity && !sameJson(now, { ...then, elbowRoom: now.elbowRoom });
      const presence = isCreature(now.shape) ? now.presence : "planned";
      // A blow that is only planned must not look as if it had landed.
      const meter = now.meter && { ...now.meter, planned: then.meter?.value ?? now.meter.value };
      // One who stays makes room for a ghost, too.
      const elbowRoom = now.elbowRoom || (moves ? 0 : then.elbowRoom);
      const appearance: Appearance = changes
        ? { ...then, elbowRoom, presence, meter }
        : { ...now, elbowRoom };
      roles.push({ key: entity.id, node: entity.at, appearance, selected: isSelected && !moves });
    }
    if (moves && ghost.holder === null) {
      // A teammate's ghost bears the name, since a colour alone would not say whose plan it is.
      const planner = ghost.seat === null || ghost.seat === view.seat ? undefined : view.seats[ghost.seat];
      // What the piece itself says already would only crowd the board.
      const badge = planner?.name ?? (then.badge === now.badge && entity.holder === null ? "" : then.badge);
      const appearance: Appearance = { ...then, presence: "planned", badge };
      roles.push({ key: `ghost of ${entity.id}`, node: ghost.at, appearance, selected: isSelected });
    }
    return roles;
  });
  const toCome = made.map(
    (ghost): PieceSpec => ({
      key: `ghost of ${ghost.id}`,
      node: ghost.at,
      appearance: { ...asPlanned(ghost), presence: "planned" },
      selected: false,
    }),
  );
  return [...present, ...toCome];
}

/** Works out appearances among some entities, in time that is linear in their number. */
function appearanceBuilder(
  setup: BoardSetup,
  { seats, side }: View,
  among: readonly EntityFrame[],
): (entity: EntityFrame) => Appearance {
  const { game, terrain } = setup;
  const figuresAt = new Map<number, EntityFrame[]>();
  const loads = new Map<string, Look[]>();
  for (const entity of among) {
    const look = lookOf(game, entity);
    if (entity.holder !== null) loads.set(entity.holder, [...(loads.get(entity.holder) ?? []), look]);
    else if (look.shape === "figure" && postureOf(entity) !== "aloft")
      figuresAt.set(entity.at, [...(figuresAt.get(entity.at) ?? []), entity]);
  }
  const isSeated = (name: string | null): boolean => seats.some((seat) => seat.side === name);

  return (entity) => {
    const look = lookOf(game, entity);
    const { shape, colour, badge = "", gear = [], wish = null } = look;
    const figures = figuresAt.get(entity.at) ?? [];
    const load = loads.get(entity.id) ?? [];
    const isWorn = shape === "figure" && [...badge].length === 1;
    const isWatching = entity.marks.some(({ type }) => type === "cone");
    return {
      shape,
      ...artOf(setup, entity),
      colour,
      gear,
      variety: varietyOf(entity.name),
      angle: fillsDoorway(shape) ? doorwayAngle(terrain, entity.at) : (entity.facing * Math.PI) / 180,
      insignia: isWorn ? badge : numberOf(entity),
      badge: isWorn ? "" : badge,
      emblem: emblemOf(seats, entity.side),
      emote: entity.emote,
      afflictions: afflictionsOf(game, entity).map(({ icon = "", label }) => (isSign(icon) ? icon : label)),
      wish: load.some((thing) => thing.shape === wish) ? null : wish,
      meter: meterOf(look, entity),
      seatColour: entity.seat === null ? null : seatColour(entity.seat),
      sideColour: sideColourOf(seats, entity.side),
      hostile: entity.side !== side && (isSeated(entity.side) ? side !== "" : isWatching),
      presence: entity.remembered ? "remembered" : "seen",
      underfoot: isThing(shape) && figures.length > 0,
      posture: postureOf(entity),
      elbowRoom: figures.includes(entity) ? figures.indexOf(entity) - (figures.length - 1) / 2 : 0,
      load,
    };
  };
}

/** A state's art takes over whole: a standing clip of the plain kind would hide that the state holds. */
function artOf(
  { sprites, clips = {} }: BoardSetup,
  { kind, fields }: EntityFrame,
): Pick<Appearance, "sprite" | "clips"> {
  const states = Object.keys(fields).filter((name) => fields[name] === true);
  const name = [kind, ...states.map((state) => `${kind}.${state}`)].findLast(
    (each) => Object.hasOwn(sprites, each) || Object.hasOwn(clips, each),
  );
  const entryIn = <T>(table: Readonly<Record<string, T>>): T | undefined =>
    name !== undefined && Object.hasOwn(table, name) ? table[name] : undefined;
  return { sprite: entryIn(sprites) ?? null, clips: entryIn(clips) ?? [] };
}
