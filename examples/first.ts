// A whole game, with its level and its art in first/. Play it with: npm start -- --game examples/first.ts
// biome-ignore format: a line for each name would be a third of the file
import { defineBrain, defineCommand, defineGame, defineKind, hasLead, hearing, levelFolder, lost, not, priority,
  sees, sight, target, together, won } from "takeback";
import { attack, chase, investigate, move, patrol, strike, walkingUp } from "takeback/kit";

const thief = defineKind("thief", { symbol: "@", player: true, points: 5, senses: [sight({ range: 8 })] });
const gem = defineKind("gem", { symbol: "*", known: true, fields: { wired: false } });

const steal = defineCommand({
  label: "Steal",
  help: "Prise the gem loose. It may take a few tries, and the gem may be wired.",
  cost: 1,
  input: { prize: target.entity(gem) },
  execute({ world, actor, chance, onResolve }, { prize }) {
    chance(0.75, () => world.give(actor, prize));
    onResolve(() => world.noise({ at: prize.at, range: prize.secret.wired ? 12 : 2 }));
  },
});

const arrest = attack(thief, { odds: 1, hit: ({ world }, victim) => world.remove(victim) });
const hunt = priority(strike(thief, arrest), chase(thief));
const watchman = defineBrain({
  senses: [sight({ range: 4, coneDegrees: 90 }), hearing()],
  initial: "calm",
  states: {
    calm: { run: patrol(), exits: { alert: sees(thief), curious: hasLead } },
    curious: { emote: "?", run: investigate(), exits: { alert: sees(thief), calm: not(hasLead) } },
    alert: { emote: "!", run: hunt, exits: { curious: not(sees(thief)) } },
  },
});
const guard = defineKind("guard", { brain: watchman, points: 3, showsIntent: true, look: { gear: ["cap"] } });

const folder = new URL("first/", import.meta.url);
export default defineGame({
  name: "first",
  help: ["Steal the gem from under the watchman's nose."],
  turns: together(),
  kinds: [thief, gem, guard],
  commands: { move, steal: walkingUp(steal, ({ prize }) => prize) },
  levels: levelFolder(folder),
  assets: folder,
  outcome(world) {
    if (world.all(thief).some((each) => each.holds(gem))) return won("players", "The gem is yours.");
    return world.all(thief).length === 0 ? lost("Everyone is under arrest.") : undefined;
  },
});
