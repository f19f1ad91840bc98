/** A game that leaves nothing to chance, with what the example games have only now and then, or not at all. */
import {
  ascii,
  defineCommand,
  defineEffect,
  defineGame,
  defineKind,
  definePrompt,
  field,
  initiative,
  live,
  sight,
  together,
} from "takeback";
import { move } from "takeback/kit";

const monk = defineKind("monk", {
  symbol: "m",
  player: true,
  senses: [sight({ range: 9 })],
  fields: { faith: field.public(3), most: field.public(7) },
  look: { meter: { field: "faith", max: 1, maxField: "most" } },
});
const relic = defineKind("relic", { offBoard: "public" });
const blessed = defineEffect("blessed", { help: "Nothing can harm him.", icon: "✚" });

const omen = definePrompt<{ left: number }>({
  seconds: 90,
  text: (_, { left }) => `<b>Omen</b> ${left}`,
  choices: () => ["heed", "ignore"],
  answered(world, answer, { left }) {
    world.announce({ type: "omen", text: `Omen ${left}: ${answer}.`, to: "everyone" });
    if (left > 1) world.ask(omen, world.all(monk)[0], { left: left - 1 });
  },
});

const pray = defineCommand({
  label: "Pray",
  by: monk,
  cost: 1,
  input: (target) => ({ relic: target.offBoard(relic) }),
  execute({ world, actor, onResolve }) {
    actor.afflict(blessed, 3);
    onResolve(() => world.ask(omen, actor, { left: 3 }));
  },
});

export default defineGame({
  name: "shrine",
  turns: together(),
  phases: {
    vigil: { turns: initiative(monk, ({ at }) => at, { tickMs: 0 }), commands: ["pray"], next: "feast" },
    feast: { turns: live({ tickMs: 50 }), commands: ["move"] },
  },
  kinds: [monk, relic],
  effects: [blessed],
  prompts: { omen },
  commands: { pray, move },
  levels: { nave: ascii("m.m..\n.....") },
  setup(world) {
    world.create(relic);
    world.create(relic);
  },
  outcome: () => undefined,
});
