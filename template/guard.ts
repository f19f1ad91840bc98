import { defineBrain, defineKind, hasLead, hearing, not, priority, sees, sight } from "takeback";
import { attack, chase, investigate, patrol, strike } from "takeback/kit";
import { thief } from "./kinds.ts";

const arrest = attack(thief, { label: "Arrest", odds: 1, hit: ({ world }, victim) => world.remove(victim) });

// A brain knows only what its senses have found. Its "lead" is the last noise or glimpse.
const brain = defineBrain({
  senses: [sight({ range: 4, coneDegrees: 90 }), hearing()],
  initial: "calm",
  states: {
    calm: { run: patrol(), exits: { alert: sees(thief), curious: hasLead } },
    curious: { emote: "?", run: investigate(), exits: { alert: sees(thief), calm: not(hasLead) } },
    alert: {
      emote: "!",
      run: priority(strike(thief, arrest), chase(thief)),
      exits: { curious: not(sees(thief)) },
    },
  },
});

export const guard = defineKind("guard", { symbol: "G", brain, points: 3, showsIntent: true });
