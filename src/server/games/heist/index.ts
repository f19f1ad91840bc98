import {
  defineGame,
  levelFile,
  lost,
  type Outcome,
  type PanelItem,
  together,
  type World,
  won,
} from "takeback";
import { closeDoor, door, face, move, openDoor, peek, swap, take, wait } from "takeback/kit";
import { free } from "./captivity.ts";
import { furnish } from "./furnish.ts";
import { guard } from "./guard.ts";
import { exit, freeThief, loot, thief } from "./kinds.ts";

/** The last turn before dawn. */
const LAST_TURN = 40;

/** A lone player gets two thieves, so that one can free the other. */
const SMALLEST_CREW = 2;

export default defineGame({
  name: "heist",
  help: [
    "Steal the loot and bring your crew to the exit before dawn.",
    "Queue as many commands as your points allow, and undo them freely. Nothing happens until everyone has ended the turn.",
    "A guard in sight shows where he will walk and look next turn. He keeps to that unless he sees or hears something.",
    "A thief halts on first sight of a new guard. Peek through a door before you open it: doors creak, and the loot rattles.",
    "A guard who spots you shouts and shows a “!”. From the next turn on he chases and captures. A captive can be freed.",
  ],
  turns: together(),
  kinds: [thief, guard, door, loot, exit],
  commands: {
    move,
    open: openDoor,
    close: closeDoor,
    peek,
    take: take(loot, { noiseRange: 6 }),
    free,
    swap,
    face,
    wait,
  },
  levels: { gallery: levelFile(new URL("gallery.txt", import.meta.url)) },
  furnish,
  setup(world, players) {
    const crew = world.all(thief).sort((a, b) => a.at - b.at);
    for (const spare of crew.slice(Math.max(SMALLEST_CREW, players))) world.remove(spare);
  },
  panel,
  outcome,
});

function hasLoot(world: World): boolean {
  return world.all(freeThief).some((each) => each.holds(loot));
}

function atExit(world: World): boolean {
  return world.all(freeThief).every((each) => world.all(exit).some((way) => each.isNextTo(way)));
}

function outcome(world: World): Outcome | undefined {
  const captives = world.all(thief).length - world.all(freeThief).length;
  if (captives === world.all(thief).length) return lost("The whole crew was captured.");
  if (hasLoot(world) && atExit(world)) {
    return won("crew", captives === 0 ? "A clean getaway." : "The loot is yours, but not everyone got out.");
  }
  return world.turn > LAST_TURN ? lost("Dawn broke before the crew got out.") : undefined;
}

function panel(view: World): PanelItem[] {
  return [
    { type: "objective", text: "Take the loot", done: hasLoot(view) },
    {
      type: "objective",
      text: "Bring every free thief onto or next to the exit",
      done: hasLoot(view) && atExit(view),
    },
    {
      type: "meter",
      label: "Turns until dawn",
      value: Math.max(0, LAST_TURN + 1 - view.turn),
      max: LAST_TURN,
    },
  ];
}
