import {
  action,
  ascii,
  defineBrain,
  defineCommand,
  defineGame,
  defineKind,
  field,
  hearing,
  sight,
  target,
  together,
} from "takeback";
import { closeDoor, door, face, move, openDoor, patrol, swap, take, wait, walkingUp } from "takeback/kit";

export const pawn = defineKind("pawn", {
  symbol: "@",
  player: true,
  side: "blue",
  points: 6,
  senses: [sight({ range: 4 }), hearing()],
  fields: { health: field.public(3), ammo: field.own(5), plot: "none" },
});

const walker = defineKind("walker", {
  symbol: "W",
  points: 4,
  brain: defineBrain({ senses: [], initial: "walking", states: { walking: { run: patrol() } } }),
});

export const statue = defineKind("statue", {
  symbol: "S",
  brain: defineBrain({
    senses: [],
    initial: "still",
    states: { still: { run: action("act", () => "running") } },
  }),
});

export const coin = defineKind("coin", { symbol: "$" });

const shoot = defineCommand({
  label: "Shoot",
  cost: 1,
  input: { victim: target.entity(pawn) },
  execute({ actor, chance }, { victim }) {
    if (actor.is(pawn)) actor.ammo -= 1;
    chance(0.5, () => {
      victim.health -= 1;
    });
  },
});

const greet = defineCommand({
  label: "Greet",
  cost: 1,
  input: { other: target.entity(walker) },
  execute: ({ world, actor }) =>
    world.announce({ type: "greeted", text: "{name} says hello.", about: actor, to: "witnesses" }),
});

type Changes = Partial<Parameters<typeof defineGame>[0]>;

/** A game with a little of everything, and no end. In its maps, R is a pawn of the red side. */
export function sandbox({ kinds = [], commands, ...changes }: Changes = {}) {
  return defineGame({
    name: "sandbox",
    turns: together({ tickMs: 0 }),
    kinds: [pawn, walker, statue, coin, door, ...kinds],
    commands: {
      move,
      face,
      wait,
      swap,
      shoot,
      open: openDoor,
      close: closeDoor,
      take: take(coin),
      greet: walkingUp(greet, ({ other }) => other),
      ...commands,
    },
    levels: { yard: ascii("@......\n@..+.$.\n.......") },
    outcome: () => undefined,
    ...changes,
  });
}

export const RED = "\nR = pawn side=red";
