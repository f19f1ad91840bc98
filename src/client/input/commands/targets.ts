/** What a node means to a command: the step from a place on the board to an input's value. */

import { type Json, sameJson } from "../../../../shared/json.ts";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import { walkAmong } from "../../../../shared/protocol/usable.ts";
import type { Terrain } from "../../../../shared/space/index.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { View } from "../../connection/view.ts";
import { type Aim, aimOf, give, nextInput } from "./aim.ts";
import type { KnownOptions, Listing } from "./builder-state.ts";
import { planned, plannedAt, pointedAt } from "./draft.ts";
import { issuerOf } from "./issuers.ts";

export interface Situation extends Pick<KnownOptions, "ground" | "listing"> {
  readonly game: GameInfo;
  /** The ground as the side knows it. */
  readonly known: GroundMap;
  /** As the plan leaves it, and with plain floor for the unknown. */
  readonly terrain: Terrain;
  readonly view: View;
}

/**
 * The command that a click on bare ground stands for: the selected piece's first that starts with a node, or else the
 * seat's own.
 */
export function defaultAim({ game, view }: Situation, selected: string | null): Aim | undefined {
  const walk = selected === null ? undefined : walkAmong(game.commands);
  const info =
    walk ??
    game.commands.find(({ inputs, seatKind, hidden }) => inputs[0]?.target === "node" && seatKind && !hidden);
  const actor = info && issuerOf(view, info, selected);
  return info && actor !== undefined ? aimOf(info, actor) : undefined;
}

/** Whether a node is a wall that some command may be for. Where the ground is fixed, a click on one is simply refused. */
export function mayChangeWall({ game, terrain }: Situation, node: number): boolean {
  return game.ground !== undefined && terrain.ground(node) === "wall";
}

/** Undefined while the answer for this aim has yet to come. */
export function listingFor({ listing }: Pick<KnownOptions, "listing">, aim: Aim): Listing | undefined {
  return listing && sameJson(listing.command, aim.command) ? listing : undefined;
}

/** The aim with its next input taken from a node. It may well be illegal: the server says why. */
export function aimAt(situation: Situation, aim: Aim, node: number): Aim | undefined {
  const value = valueAt(situation, aim, node);
  return value === undefined ? undefined : give(aim, value);
}

/** The seat's actor that would end its plan on this node, or else, unless it is selected, stands there now. */
export function actorAt(view: View, node: number, selected: string | null): string | undefined {
  const ghost = plannedAt(view, node).find(({ seat }) => seat === view.seat);
  const body = view.entities.find(({ id, at, seat }) => at === node && seat === view.seat && id !== selected);
  return (ghost ?? body)?.id;
}

/** The node that a command concerns: its place, its target's, or failing those its actor's. */
export function nodeAimedAt(view: View, aim: Aim): number | null {
  const input = aim.info.inputs.find(({ target }) => target === "entity");
  return placeOf(aim) ?? planned(view, String(aim.command[input?.name ?? "actor"]))?.at ?? null;
}

/** The nodes on which a click would give the aim a legal next input. */
export function targetNodes({ view, listing }: Situation, aim: Aim): number[] {
  const values = listingFor({ listing }, aim)?.values ?? [];
  switch (nextInput(aim)?.target) {
    case "node":
      return values.filter((value) => typeof value === "number");
    case "entity":
      return values.flatMap((value) => nodesMeaning(view, String(value)));
    default:
      return [];
  }
}

function nodesMeaning(view: View, id: string): number[] {
  const [end, start] = [planned(view, id)?.at, view.entities.find((each) => each.id === id)?.at];
  if (end === undefined) return [];
  if (start === undefined || start === end) return [end];
  return pointedAt(view, start).some((each) => each.id === id) ? [end, start] : [end];
}

function valueAt({ terrain, view, listing }: Situation, aim: Aim, node: number): Json | undefined {
  switch (nextInput(aim)?.target) {
    case "node":
      return node;
    case "entity": {
      if (nextInput(aim)?.offBoard) return undefined;
      const legal = listingFor({ listing }, aim)?.values ?? [];
      const here = pointedAt(view, node);
      return (here.find((entity) => legal.includes(entity.id)) ?? here[0])?.id;
    }
    case "facing": {
      const from = placeOf(aim) ?? planned(view, aim.command.actor)?.at;
      return from !== undefined && from !== node ? facingToward(terrain, from, node) : undefined;
    }
    default:
      return undefined;
  }
}

/** The node that a command has been given already. A facing that follows it is taken from there. */
export function placeOf({ info, command }: Aim): number | undefined {
  const nodes = info.inputs.filter(({ target }) => target === "node").map(({ name }) => command[name]);
  return nodes.findLast((node) => typeof node === "number");
}

function facingToward(terrain: Terrain, from: number, to: number): number | undefined {
  const start = terrain.graph.position(from);
  const end = terrain.graph.position(to);
  const bearing = Math.atan2(end.y - start.y, end.x - start.x);
  const alignment = (facing: number): number => Math.cos((facing * Math.PI) / 180 - bearing);
  return terrain.facings.toSorted((a, b) => alignment(b) - alignment(a))[0];
}
