import {
  alternating,
  anything,
  defineGame,
  type Game,
  initiative,
  live,
  type Outcome,
  type TurnPolicy,
  together,
  type World,
} from "takeback";
import { crate, door, move } from "takeback/kit";
import { floorsPartOf, groundPartOf } from "./ground.ts";
import { coin, kindsOf, trap } from "./kinds.ts";
import { levelOf } from "./level.ts";
import { leader, mechanismsOf, merged } from "./mechanisms.ts";
import type { Recipe } from "./recipe.ts";
import { commandsOf, handlersOf } from "./rules.ts";

export function gameOf(recipe: Recipe): Game {
  const { policy, ticks, ending, mechanisms = [], otherPhase } = recipe;
  const kinds = kindsOf(recipe);
  const [commands, handlers] = [commandsOf(kinds), handlersOf(kinds)];
  const isOut = (world: World, side: string): boolean =>
    !world.all(kinds.unit).some((each) => each.side === side);
  const outcome = (world: World): Outcome | undefined => {
    const sides = [...new Set(world.seats)];
    const winners = sides.filter((side) => !isOut(world, side));
    const isOver = winners.length === 0 ? ending === "last side" : winners.length === 1 && sides.length > 1;
    return isOver && ending !== "never" ? { winners, text: "It is over." } : undefined;
  };
  const more = merged(mechanisms.map((name) => mechanismsOf(kinds)[name]));
  const policies = {
    together,
    alternating,
    live,
    initiative: (pace: { ticks: number }) => initiative(anything, ({ kind }) => kind.name.length % 3, pace),
  };
  const policyOf = (name: Recipe["policy"]): TurnPolicy => policies[name]({ ticks });
  const [ground, floors] = [groundPartOf(recipe, kinds), floorsPartOf(recipe, kinds)];
  return defineGame({
    ...more,
    ...ground,
    ...floors,
    name: "generated",
    turns: policyOf(policy),
    ...(otherPhase && {
      phases: {
        usual: { commands: recipe.commands.slice(0, 1), next: "other" },
        other: { turns: policyOf(otherPhase), commands: recipe.commands.slice(1, 2), next: () => "usual" },
      },
    }),
    kinds: [
      ...Object.values(kinds),
      door,
      crate,
      coin,
      trap,
      ...more.kinds,
      ...(mechanisms.length > 0 ? [leader] : []),
    ],
    commands: {
      move,
      ...Object.fromEntries(recipe.commands.map((type) => [type, commands[type]])),
      ...more.commands,
      ...ground.commands,
    },
    handlers: [
      ...recipe.handlers.map((name) => handlers[name]),
      ...more.handlers,
      ...(ground.handlers ?? []),
    ],
    levels: { only: levelOf(recipe), ...floors.levels },
    setup(world) {
      if (recipe.commands.includes("throw"))
        for (const each of world.all(kinds.unit)) world.give(each, world.spawn(coin, each.at));
    },
    panel: (view) => [{ type: "meter", label: "Known", value: view.all().length, max: 20 }],
    scoreboard: ({ turn }) => [{ type: "meter", label: "Turn", value: turn, max: 20 }],
    isOut: (world, side) => ending !== "never" && isOut(world, side),
    outcome,
  });
}
