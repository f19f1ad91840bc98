/** The least game with two sides that take turns, and so with a commit. */
import { alternating, ascii, defineGame, defineKind, sight } from "takeback";
import { move } from "takeback/kit";

const fighter = { player: true, points: 4, senses: [sight({ range: 8 })] } as const;

export default defineGame({
  name: "duel",
  turns: alternating(),
  kinds: [
    defineKind("knight", { ...fighter, symbol: "K", side: "white" }),
    defineKind("rogue", { ...fighter, symbol: "R", side: "black" }),
  ],
  commands: { move },
  levels: {
    lane: ascii(`
      ##########
      #K......R#
      ##########`),
  },
  outcome: () => undefined,
});
