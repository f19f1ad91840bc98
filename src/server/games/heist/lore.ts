import { defineKnowledge, events, lesson } from "takeback";
import { gadgets } from "./gadgets.ts";

const using = (gadget: keyof typeof gadgets) =>
  ({
    owner: "player",
    category: "gadgets",
    from: lesson(events.performed, ({ actor, command }) => command === gadgets[gadget] && actor),
  }) as const;

export const lore = defineKnowledge({
  categories: { gadgets: { achievement: "Gadgeteer", help: "Leap, blink and dash, in any heists." } },
  keys: {
    leap: using("leap"),
    blink: using("blink"),
    dash: using("dash"),
    getaway: {
      owner: "player",
      achievement: "First job",
      help: "Win a heist.",
      from: lesson(events.ended, ({ outcome }) => outcome.winners.length > 0),
    },
  },
});
