/** Why ground or a link is barred to a kind, in words for its player. */
import { type Refusal, refuse } from "../../../shared/protocol/reply.ts";
import { stepCost } from "../../../shared/space/graph.ts";
import { exitsFrom, surfaceAt } from "../../../shared/space/index.ts";
import type { Entity } from "../engine/world/entity.ts";
import type { World } from "../engine/world/world.ts";

/** Whether a node is floor that the walker's kind cannot enter. */
export function isBarredTo(world: World, walker: Entity, node: number): boolean {
  return world.graphOf(walker).weight(node) === Infinity && world.terrain.ground(node) === "floor";
}

export function checkFooting(world: World, walker: Entity, node: number): Refusal | undefined {
  if (!isBarredTo(world, walker, node)) return undefined;
  return refuse("barred", `${groundAt(world, node)} is barred to ${walker.name}.`);
}

/** No stock command leaves a walker on ground that is barred to it, but a game's own rules can. */
export function checkStranded(world: World, walker: Entity): Refusal | undefined {
  if (!isBarredTo(world, walker, walker.at)) return undefined;
  return refuse("barred", `${walker.name} is stranded. ${groundAt(world, walker.at)} allows no step.`);
}

/** Refuses a step that the terrain has and the walker's kind has not. */
export function checkPassage(world: World, walker: Entity, from: number, to: number): Refusal | undefined {
  const { terrain } = world;
  const graph = world.graphOf(walker);
  if (graph === terrain.graph || stepCost(graph, from, to) < Infinity) return undefined;
  const exit = exitsFrom(terrain, from).find((each) => each.to === to);
  if (!exit) return undefined;
  const label = terrain.data.legend?.linkKinds.find(({ name }) => name === exit.kind)?.label;
  return (
    checkStranded(world, walker) ??
    checkFooting(world, walker, to) ??
    refuse("barred", `${label ?? "That way"} is barred to ${walker.name}.`)
  );
}

function groundAt({ terrain }: World, node: number): string {
  const surface = surfaceAt(terrain, node);
  return terrain.data.legend?.surfaces.find(({ name }) => name === surface)?.label ?? "That ground";
}
