/** Two sides take turns to ring, and the third peal wins. Each ringer also thinks something that only its side is told. */
import { alternating, ascii, defineCommand, defineGame, defineKind, sight, variable, won } from "takeback";

const ringer = { player: true, points: 1, senses: [sight({ range: 8 })] } as const;
const peals = variable("peals", 0);

const ring = defineCommand({
  label: "Ring",
  cost: 1,
  execute({ world, actor, onResolve }) {
    onResolve(() => {
      world.set(peals, world.get(peals) + 1);
      world.announce({ type: "peal", text: `Peal ${world.get(peals)} rings out.`, to: "everyone" });
      world.announce({ type: "thought", text: `A secret of ${actor.side}.`, to: { actor } });
    });
  },
});

export default defineGame({
  name: "belfry",
  turns: alternating({ tickMs: 0 }),
  kinds: [
    defineKind("monk", { ...ringer, symbol: "M", side: "white" }),
    defineKind("friar", { ...ringer, symbol: "F", side: "black" }),
  ],
  commands: { ring },
  levels: { tower: ascii("M...F") },
  outcome: (world) => (world.get(peals) >= 3 ? won("white") : undefined),
});
