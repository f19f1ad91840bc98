import { defineCommand, defineGame, levelFolder, lost, target, together, won } from "takeback";
import { closeDoor, door, move, openDoor, walkingUp } from "takeback/kit";
import { guard } from "./guard.ts";
import { gem, thief } from "./kinds.ts";

// There is no undo to write: the engine records what `execute` changes.
const steal = defineCommand({
  label: "Steal",
  help: "Prise the gem loose. It may take a few tries, and it makes a noise.",
  cost: 1,
  input: { prize: target.entity(gem) },
  execute({ world, actor, chance }, { prize }) {
    chance(0.75, () => world.give(actor, prize));
    world.noise({ at: prize.at, range: 4 });
  },
});

export default defineGame({
  name: "my-game",
  help: ["Steal the gem, and keep out of the guard's sight."],
  turns: together(),
  kinds: [thief, gem, guard, door],
  commands: { move, openDoor, closeDoor, steal: walkingUp(steal, ({ prize }) => prize) },
  levels: levelFolder(new URL("levels/", import.meta.url)),
  panel: (view) => [
    { type: "objective", text: "Steal the gem", done: view.all(thief).some((each) => each.holds(gem)) },
  ],
  outcome(world) {
    const thieves = world.all(thief);
    if (thieves.some((each) => each.holds(gem))) return won("players", "The gem is yours.");
    return thieves.length === 0 ? lost("Everyone is under arrest.") : undefined;
  },
});
