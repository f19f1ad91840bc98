import {
  defineGame,
  levelFolder,
  lost,
  needsKinds,
  type Outcome,
  type PanelItem,
  together,
  type World,
  won,
} from "takeback";
import {
  closeDoor,
  crate,
  door,
  face,
  missedMeeting,
  move,
  openDoor,
  peek,
  setStance,
  shiftChange,
  stepCounter,
  swap,
  take,
  wait,
} from "takeback/kit";
import { tripwire } from "./alarms.ts";
import { burglar } from "./bot.ts";
import { free } from "./captivity.ts";
import { LAST_TURN, TICKS_PER_TURN } from "./clock.ts";
import { furnish } from "./furnish.ts";
import { gadgets } from "./gadgets.ts";
import { CHARGES, coin, exit, freeThief, loot, thief } from "./kinds.ts";
import { lore } from "./lore.ts";
import { camera, dog, guard } from "./security.ts";

/** A lone player gets two thieves, so that one can free the other. */
const SMALLEST_CREW = 2;

export default defineGame({
  name: "heist",
  help: [
    "Steal the loot and bring your crew to the exit before dawn.",
    "Queue as many commands as your points allow, and undo them freely. Nothing happens until everyone has ended the turn.",
    "A guard in sight shows where he will walk and look next turn. He keeps to that unless he sees or hears something, or runs into a colleague.",
    "A thief halts on first sight of a new guard. Peek through a door before you open it: doors creak, and the loot rattles. Guards notice a door left open.",
    "Crouch to move in silence and to hide behind crates; run to get away. A guard hears a step right behind him, and a dog one five steps off.",
    "Each thief has a coin to throw and pick up again, and three charges to stun, leap, blink or dash with. Cameras and tripwires call the guards.",
    "A guard who spots you shouts and shows a “!”. From the next turn on he chases and captures. A captive can be freed.",
  ],
  tutorial: [
    { until: "select", text: "These are your thieves. Pick one." },
    { until: "queue", text: "Pick a lit cell to plan a move. Nothing happens yet." },
    { until: "undo", text: "Now undo it. Taking a plan back is always free." },
    {
      until: "endTurn",
      text: "Plan a way to the door, and end the turn. Peek before you open it: a guard is about.",
    },
  ],
  turns: together({ ticks: TICKS_PER_TURN }),
  kinds: [thief, guard, dog, camera, tripwire, door, crate, coin, loot, exit],
  commands: {
    move,
    open: openDoor,
    close: closeDoor,
    peek,
    take: take(loot, { noiseRange: 6 }),
    stance: setStance,
    ...gadgets,
    free: free(thief),
    swap,
    face,
    wait,
    pickUp: take(
      coin.where(({ holder }) => !holder),
      { label: "Pick up" },
    ),
  },
  commandBar: {
    groups: { Gadgets: Object.keys(gadgets), More: ["swap", "face", "wait"] },
    contextual: ["open", "close", "peek", "take", "pickUp", "free"],
  },
  handlers: [
    shiftChange({ who: guard, everyTurns: 16 }),
    missedMeeting({ graceTurns: 3 }),
    stepCounter,
    ...lore.handlers,
  ],
  levels: levelFolder(new URL("levels/", import.meta.url)),
  assets: new URL("assets/", import.meta.url),
  importRules: [needsKinds(loot, exit)],
  furnish,
  bot: burglar,
  setup(world, players) {
    const crew = world.all(thief).sort((a, b) => a.at - b.at);
    for (const spare of crew.slice(Math.max(SMALLEST_CREW, players))) world.remove(spare);
    for (const each of world.all(thief)) world.give(each, world.spawn(coin, each.at));
  },
  panel,
  scoreboard,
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
    if (captives === 0) return won("crew", "A clean getaway.");
    return won("crew", "The loot is yours, but not everyone got out.", {
      "": "The crew has the loot, but not everyone got out.",
    });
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
    ...view
      .all(thief)
      .map(
        ({ id, charges }) =>
          ({ type: "meter", label: "Charges", about: id, value: charges, max: CHARGES }) as const,
      ),
    ...scoreboard(view),
  ];
}

function scoreboard({ turn }: World): PanelItem[] {
  return [
    { type: "meter", label: "Turns until dawn", value: Math.max(0, LAST_TURN + 1 - turn), max: LAST_TURN },
  ];
}
