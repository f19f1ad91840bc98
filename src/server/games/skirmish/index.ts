import { alternating, defineGame, levelFile, needsKinds, together } from "takeback";
import { move, stepCounter, swap } from "takeback/kit";
import { captain } from "./bot.ts";
import { fire, overwatch, overwatchFire } from "./fire.ts";
import { furnish } from "./furnish.ts";
import { barricade, beacon, camp, UNITS } from "./kinds.ts";
import { isOut, LAST_TURN, outcome, POINTS_TO_WIN, panel, scoreboard, sidesIn, upkeep } from "./objective.ts";
import { score } from "./score.ts";

export default defineGame({
  name: "skirmish",
  help: [
    "Two to four squads fight over a beacon.",
    `Score when your turn begins and only your side is on or next to the beacon. ${POINTS_TO_WIN} points win, and so does being the last side standing. After turn ${LAST_TURN}, the side that is ahead wins.`,
    "The trooper is tough, the scout is quick and sees far, and the marksman hits hard from afar. Each fires once a turn, or goes on overwatch.",
    "A plan shows the odds of each shot. High ground adds 15%, and a barricade just in front of the target takes off 30%. Woods and hills cost more to enter.",
    "Commit to have your queue carried out, see the result, and go on with the points left. Each unit of the side that moves first has a point less in its first turn.",
  ],
  tutorial: [
    { until: "select", text: "This is your squad. Pick a unit." },
    { until: "queue", text: "Pick a lit hex on the way to the beacon in the middle. Nothing happens yet." },
    { until: "undo", text: "Now undo it. Taking a plan back is always free." },
    {
      until: "endTurn",
      text: "Send your units towards the beacon, and end the turn. You score when your turn begins with only your side on or next to it.",
    },
    {
      until: "endTurn",
      text: "When an enemy is in range, pick him to fire. Commit shows the result, and lets you go on. End the turn when you are done.",
    },
  ],
  minPlayers: 2,
  turns: alternating(),
  otherTurns: [together({ ticks: 18 })],
  directions: 6,
  kinds: [...UNITS, barricade, beacon, camp],
  commands: { move, fire, overwatch, swap },
  handlers: [overwatchFire, upkeep, stepCounter],
  levels: {
    ford: levelFile(new URL("ford.txt", import.meta.url)),
    crossroads: levelFile(new URL("crossroads.txt", import.meta.url)),
  },
  assets: new URL("assets/", import.meta.url),
  importRules: [needsKinds(beacon, camp)],
  furnish,
  bot: captain,
  score,
  setup(world) {
    const playing = sidesIn(world);
    for (const each of world.all())
      if (each.side !== null && !playing.includes(each.side)) world.remove(each);
  },
  isOut,
  panel,
  scoreboard,
  outcome,
});
