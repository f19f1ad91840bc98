/** What a recipe adds to a game whose ground is not fixed, or that has floors. */
import { defineCommand, events, type GameDefinition, generated, ok, on, refuse, target } from "takeback";
import { dig } from "takeback/kit";
import type { Kinds } from "./kinds.ts";
import { levelOf } from "./level.ts";
import type { Recipe } from "./recipe.ts";

type Part = Partial<Pick<GameDefinition, "ground" | "commands" | "handlers" | "levels" | "nextFloor">>;

const reshaping = (unit: Kinds["unit"], label: string, change: object, odds = 1) =>
  defineCommand({
    label,
    by: unit,
    cost: 1,
    input: { at: target.node(({ world, actor }) => world.terrain.sight(actor.at, 3)) },
    check: ({ world }, { at }) => (world.at(at).length === 0 ? ok : refuse("blocked", "Something is there.")),
    execute: ({ world, chance }, { at }) => chance(odds, () => world.setGround(at, change)),
  });

export function groundPartOf({ ground, shape }: Recipe, { unit }: Kinds): Part {
  if (!ground || shape === "waypoints") return {};
  return {
    ground,
    commands: {
      dig: { ...dig({ cost: 1, noiseRange: 2 }), by: unit },
      wall: reshaping(unit, "Wall", { ground: "wall" }),
      raise: reshaping(unit, "Raise", { height: 1, weight: 2 }, 0.8),
    },
    handlers: [
      on(events.turnBegan, (world) => {
        const [pit = 0, shown = 0] = [0, 1].map(() => world.roll(0, world.terrain.graph.size - 1));
        if (world.at(pit).length === 0)
          world.setGround(pit, { ground: world.pick(["floor", "wall", "void"]) });
        world.revealGround([shown], { side: "red" });
      }),
    ],
  };
}

/** The next floor is narrower, and is entered by a unit's step onto certain nodes. Wounded enemies stay behind. */
export function floorsPartOf(recipe: Recipe, { unit }: Kinds): Part {
  if (!recipe.hasFloors) return {};
  const below = generated(
    (random) => {
      const walls = recipe.walls.slice(0, Math.floor(random() * 4));
      const source = levelOf({
        ...recipe,
        width: Math.max(3, recipe.width - 1),
        walls,
        surfaces: [],
        pieces: recipe.pieces.filter(({ kind }) => kind !== "guard" && kind !== "rat"),
      });
      return "data" in source ? source.data : "";
    },
    { later: true },
  );
  return {
    levels: { below },
    nextFloor(world) {
      const units = world.all(unit);
      const isDue = world.turn >= 2 * world.floor - 1 && units.some(({ at }) => at % 3 === 1);
      return isDue
        ? { level: "below", keep: units.filter(({ side, health }) => side === "red" || health > 1) }
        : undefined;
    },
  };
}
