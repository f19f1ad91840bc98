/** Which marks a scene has, in what order and colour. A new type of mark needs a case in `drawFnOf`. */

import type { PlanEntry } from "../../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import type { Mark } from "../../../../shared/protocol/marks.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { View } from "../../connection/view.ts";
import type { Viewport } from "../canvas.ts";
import { artCentre, isTiled } from "../geometry.ts";
import { asPlanned } from "../known-ground.ts";
import type { Label } from "../labels/label.ts";
import { lighter, PAPER, seatColour, TONES } from "../palette.ts";
import { isolated, type Pen } from "../pen.ts";
import type { Scene } from "../scene.ts";
import type { DrawFn, Drawing, LabelFn } from "./drawing.ts";
import { area, brackets, cone, limit, noise, reach } from "./patches.ts";
import { plannedCell } from "./planned-ground.ts";
import { arc, facing, path } from "./routes.ts";
import { compass, label, refusal, risk } from "./signs.ts";

type Figure = Exclude<Drawing["mark"], { type: "label" }>;
type MarkType = Figure["type"];

/** The types that lie under the pieces and over them, each list from the lowest up. */
const LAYERS: Readonly<Record<"under" | "over", readonly MarkType[]>> = {
  under: ["ground", "reach", "noise", "area", "cone", "limit", "target", "cursor", "path", "arc", "facing"],
  over: ["refusal", "risk", "compass"],
};
/** The marks that spread over the ground as far as its walls let them. */
const SPREADING: readonly string[] = ["reach", "limit", "cone", "area"];
const GUESS_OPACITY = 0.35;

export class Overlay {
  #terrain: Terrain | undefined;
  /** Keyed by a drawing's JSON, so that an unchanged one on unchanged ground is not computed again. */
  #cache = new Map<string, { readonly type: MarkType; readonly draw: DrawFn }>();
  /** Keyed by node and text, so that the same thing is said once in a place. */
  readonly #labels = new Map<string, LabelFn>();

  show(scene: Scene): void {
    const ground = asPlanned(scene.ground, scene.view);
    const { terrain } = ground;
    const former = terrain === this.#terrain ? this.#cache : undefined;
    this.#terrain = terrain;
    this.#cache = new Map();
    this.#labels.clear();
    for (const drawing of drawingsOf(terrain, scene).flatMap((each) => splitByKnowledge(ground, each))) {
      const { mark, colour } = drawing;
      if (mark.type === "label") {
        this.#labels.set(`${mark.at} ${mark.text}`, label(terrain, mark, colour));
      } else if (!("nodes" in mark) || mark.nodes.length > 0) {
        const key = JSON.stringify(drawing);
        const draw = former?.get(key)?.draw ?? withOpacity(drawFnOf(terrain, mark, drawing), drawing);
        this.#cache.set(key, { type: mark.type, draw });
      }
    }
  }

  labels(pen: Pen, viewport: Viewport): Label[] {
    return [...this.#labels.values()].map((labelFn) => labelFn(pen, viewport));
  }

  draw(pen: Pen, viewport: Viewport, layer: keyof typeof LAYERS): void {
    for (const wanted of LAYERS[layer]) {
      for (const { type, draw } of this.#cache.values()) if (type === wanted) draw(pen, viewport);
    }
  }
}

/** A mark that spreads into the unknown, as its certain part and its guessed one. Any other stays whole. */
export function splitByKnowledge(ground: GroundMap, drawing: Drawing): Drawing[] {
  const { mark } = drawing;
  if (!ground.isPartial || !("nodes" in mark) || !SPREADING.includes(mark.type)) return [drawing];
  return [true, false].map((guessed) => ({
    ...drawing,
    guessed,
    mark: { ...mark, nodes: mark.nodes.filter((node) => ground.isKnown(node) !== guessed) },
  }));
}

function withOpacity(draw: DrawFn, { guessed }: Drawing): DrawFn {
  if (!guessed) return draw;
  return (pen, viewport) =>
    isolated(pen, () => {
      pen.globalAlpha = GUESS_OPACITY;
      draw(pen, viewport);
    });
}

function drawFnOf(terrain: Terrain, mark: Figure, drawing: Drawing): DrawFn {
  const { colour } = drawing;
  switch (mark.type) {
    case "ground":
      return plannedCell(terrain, mark.cell, drawing);
    case "path":
      return path(terrain, mark.nodes, drawing);
    case "arc":
      return arc(terrain, mark, drawing);
    case "facing":
      return facing(terrain, mark.at, mark.degrees, drawing);
    case "cone":
      return cone(terrain, mark.nodes, drawing);
    case "area":
      return area(terrain, mark.nodes, drawing);
    case "noise":
      return noise(terrain, mark, drawing);
    case "risk":
      return risk(terrain, mark, drawing);
    case "reach":
      return reach(terrain, mark.nodes, drawing);
    case "limit":
      return limit(terrain, mark.nodes, drawing);
    case "target":
      return brackets(terrain, mark.nodes, colour, 0.22);
    case "cursor":
      return brackets(terrain, mark.nodes, colour, 0.5);
    case "refusal":
      return refusal(terrain, mark.nodes, drawing);
    case "compass":
      return compass(terrain, mark.at, mark.facing, drawing);
  }
}

function drawingsOf(terrain: Terrain, scene: Scene): Drawing[] {
  const { game, view, pointer, refused, preview, compass, marks = [] } = scene;
  const own = seatColour(view.seat);
  const within = compass ? [] : scene.reach;
  // A dot is lost on a stop where lines meet.
  const stops = terrain.data.legend?.linkKinds.length ? within : [];
  const cursor = pointer === null ? [] : [pointer];
  const drawings: Drawing[] = [
    ...(view.plannedGround ?? []).map((cell): Drawing => ({ mark: { type: "ground", cell }, colour: own })),
    { mark: { type: "reach", nodes: within }, colour: own },
    { mark: { type: "limit", nodes: isTiled(terrain) ? within : [] }, colour: own },
    { mark: { type: "target", nodes: compass ? [] : [...scene.targets, ...stops] }, colour: own },
    ...threatsIn(terrain, view),
    ...view.entries.flatMap((entry) => planOf(game, view, entry)),
    ...preview.map((mark) => ({ mark, colour: colourOf(mark, lighter(own, 0.7)), tentative: true })),
    { mark: { type: "cursor", nodes: cursor }, colour: refused ? TONES.danger : PAPER },
    { mark: { type: "refusal", nodes: refused ? cursor : [] }, colour: TONES.danger },
    ...marks.map((mark) => ({ mark, colour: TONES[mark.tone] })),
  ];
  return compass ? [...drawings, { mark: { type: "compass", ...compass }, colour: own }] : drawings;
}

function threatsIn(terrain: Terrain, view: View): Drawing[] {
  // Ringing every waypoint in red would tell none from another, and would hide where an actor can go.
  const isEverywhere = (mark: Mark): boolean =>
    mark.type === "cone" && !isTiled(terrain) && mark.nodes.length === terrain.graph.size;
  // A ghost's marks are for an actor that has no command, or has begun one.
  return [...view.entities, ...view.ghosts].flatMap(({ at, marks, remembered, seat }) =>
    marks
      .filter((mark) => !isEverywhere(mark))
      .map((mark) => ({
        mark,
        colour: colourOf(mark, seat === null ? TONES.warning : seatColour(seat)),
        // Another's intended steps are only an intention.
        tentative: remembered || mark.type === "path",
        apex: artCentre(terrain, at),
      })),
  );
}

/** A command's marks, with its odds and facing if it has any: where it flies to, or else where its actor ends up, or with no piece where it is aimed. */
function planOf(
  game: GameInfo,
  view: View,
  { marks, seat, command, odds, conditional, blocked }: PlanEntry,
): Drawing[] {
  if (blocked !== null) return [];
  const actor = [...view.ghosts, ...view.entities].find(({ id }) => id === command.actor);
  const inputs = game.commands.find(({ type }) => type === command.type)?.inputs ?? [];
  const place = inputs
    .map(({ name, target }) => target === "node" && command[name])
    .find((node) => typeof node === "number");
  const at = marks.findLast((mark) => mark.type === "arc")?.to ?? actor?.at ?? place;
  const colour = seatColour(seat);
  const drawings: Drawing[] = marks.map((mark) => ({
    mark,
    colour: colourOf(mark, colour),
    tentative: conditional,
  }));
  if (at === undefined) return drawings;

  if (odds < 1)
    drawings.push({
      mark: { type: "label", tone: "info", at, text: `${Math.round(odds * 100)}%` },
      colour: TONES.info,
    });
  const input = inputs.find(({ target }) => target === "facing");
  const degrees = input && command[input.name];
  if (typeof degrees === "number" && at !== actor?.at)
    drawings.push({ mark: { type: "facing", at, degrees }, colour });
  return drawings;
}

/** A plan takes the colour of whoever made it. */
function colourOf({ tone }: Mark, seatColour: string): string {
  return tone === "plan" ? seatColour : TONES[tone];
}
