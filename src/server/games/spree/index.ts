import { defineGame, together } from "takeback";
import { closeDoor, door, move, openDoor, peek, setStance, swap, wait } from "takeback/kit";
import { bots } from "./bot/index.ts";
import { furnitureKinds, surfaces } from "./buildings/index.ts";
import { career } from "./career.ts";
import { abilities } from "./commands/abilities.ts";
import { deeds, perkDeeds } from "./commands/deeds.ts";
import { dealings, gear } from "./commands/gear.ts";
import {
  beacon,
  breaker,
  cell,
  coin,
  contract,
  disguised,
  exit,
  eye,
  fence,
  loot,
  prisoner,
  robbed,
  rookie,
  SAFE_KINDS,
  SPECIALISTS,
  smoke,
  trail,
} from "./kinds.ts";
import { levels, MOST_PLAYERS, steel } from "./levels.ts";
import { lobby } from "./lobby.ts";
import { panel, scoreboard } from "./panel/panel.ts";
import { outcome, summary } from "./panel/summary.ts";
import { perkDeck } from "./perks.ts";
import { handlers, nextFloor, setup } from "./rules/course.ts";
import { camera, courier, dog, enforcer, guard, tripwire } from "./security.ts";
import { difficulty, isAtFence, job, player, run } from "./state.ts";
import { TICKS_PER_TURN } from "./tuning.ts";

const { throw: throwCoin, leap, pickUp, ...nearby } = deeds;
const more = { throw: throwCoin, pickUp, leap, ...perkDeeds, swap, wait };
const doorWork = { open: openDoor, close: closeDoor, peek };
const onTheJob = { move, stance: setStance, ...abilities, ...doorWork, ...nearby, ...gear, ...more };

export default defineGame({
  name: "spree",
  help: [
    "Rob five buildings that nobody has seen, one after another, before the alarm catches up with you.",
    "Queue as many commands as your points allow, and undo them freely. Nothing happens until everyone has ended the turn. A plan may lead into the dark, and stops where it meets a wall. A thief also halts on first sight of a guard, unless he is running.",
    "Each job is a vault, a rescue or a tail, and the panel says what to do next. Then bring the crew onto or beside the exit, and Leave. The run is lost when no thief is free, or if you leave two jobs undone, or the last.",
    "The alarm rises every turn, and faster when you are spotted. Each step is announced a turn ahead and brings more guards, until the police end the job. Safes are optional, and those furthest off the way pay most.",
    "A guard in sight shows where he will walk and look. One who spots you shows a “!”, and from the next turn on he chases and captures. Peek before you open a door, crouch behind furniture, throw your coin, or spend a charge to stun him.",
    "A thief who is left behind is held in the next building, and a rookie stands in until he is freed.",
    "Between jobs, the fence sells gear for the whole crew, and each player picks a perk. Winning unlocks the next difficulty and new gear. The daily run has the same buildings for everyone, and your first try counts.",
  ],
  tutorial: [
    { until: "select", text: "This is your crew, outside a building that nobody has seen. Pick a thief." },
    { until: "queue", text: "Pick a cell to plan a move. Nothing happens yet." },
    { until: "undo", text: "Now undo it. Taking a plan back is always free." },
    {
      until: "endTurn",
      text: "Plan a way towards a breaker for each thief, and end the turn. Hints follow as you go.",
    },
  ],
  maxPlayers: MOST_PLAYERS,
  lobby,
  progress: career,
  leaderboard: { score: (world, seat) => career.earned(world, seat)?.score, per: ["difficulty"] },
  ground: "unexplored",
  turns: together({ ticks: TICKS_PER_TURN, tickMs: 130 }),
  phases: {
    job: { commands: Object.keys(onTheJob), next: (world) => (isAtFence(world) ? "fence" : undefined) },
    fence: {
      help: "Pick a perk, and spend the take. All of it can be undone until you end the turn.",
      turns: together({ ticks: 1 }),
      commands: Object.keys(dealings),
      next: (world) => (isAtFence(world) ? undefined : "job"),
    },
  },
  kinds: [
    ...[...Object.values(SPECIALISTS), rookie, prisoner],
    ...[guard, enforcer, dog, courier, camera, tripwire],
    ...[
      door,
      exit,
      loot,
      breaker,
      ...Object.values(SAFE_KINDS),
      coin,
      eye,
      smoke,
      trail,
      beacon,
      cell,
      fence,
      contract,
    ],
    ...[run, job, player, perkDeck],
    ...furnitureKinds,
  ],
  surfaces: { ...surfaces, steel },
  variables: { difficulty },
  effects: [disguised, robbed],
  commands: { ...onTheJob, ...dealings },
  // Seven buttons fill a phone's row.
  commandBar: {
    groups: { More: Object.keys(more), Door: Object.keys(doorWork), Gear: Object.keys(gear) },
    contextual: Object.keys({ ...doorWork, ...nearby, pickUp, ...perkDeeds, ...gear }),
    hidden: Object.keys(dealings),
  },
  handlers,
  levels,
  assets: new URL("assets/", import.meta.url),
  bots,
  setup,
  nextFloor,
  panel,
  scoreboard,
  outcome,
  summary,
});
