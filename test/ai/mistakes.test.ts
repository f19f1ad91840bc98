import { anyOf, defineBrain, defineKind, hearing, not, recalls, sees, sequence, when } from "takeback";
import { chase, fleeFrom, needsBrain, pause, playCutscene } from "takeback/kit";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";
import { thinking } from "../support/thinking.ts";

const mouse = defineKind("mouse");
const run = pause();

const catWith = (calm) =>
  defineKind("cat", { brain: defineBrain({ senses: [], initial: "calm", states: { calm } }) });

test.each([
  { where: "an exit", calm: { run, exits: { calm: not(sees(anyOf("Pest", [mouse]).where(Boolean))) } } },
  { where: "an interrupt", calm: { run, interrupts: { calm: sees(mouse) } } },
  { where: "when", calm: { run: sequence(when(recalls(mouse, 3), run)) } },
  { where: "a sequence", calm: { run: sequence(sees(mouse)) } },
  { where: "chase", calm: { run, enter: chase(mouse) } },
  { where: "fleeFrom", calm: { run: fleeFrom(mouse) } },
])("a kind that the game lacks is named when the game is defined: in $where", ({ calm }) => {
  expect(() => sandbox({ kinds: [catWith(calm)] })).toThrow(
    'no kind "mouse", which the brain of "cat" looks for. Add it',
  );
  expect(sandbox({ kinds: [catWith(calm), mouse] }).kinds.has("cat")).toBe(true);
});

test.each([
  { exits: { clam: () => true } },
  { next: "clam" },
  { otherwise: "clam" },
  { on: { noise: { push: "clam" } } },
])("an unknown state is named with the one that leads to it: %o", (way) => {
  expect(() => catWith({ run, ...way })).toThrow(
    'There is no state "clam". The states are: calm. Add it, or change where "calm" leads.',
  );
});

test("an unknown cutscene is named where it is asked for", () => {
  const play = thinking(needsBrain({ senses: [], needs: {}, cutscenes: { bow: run } }));
  expect(() => play.change((world) => playCutscene(world, play.the("T"), "bough"))).toThrow(
    'A "thinker" has no cutscene "bough".',
  );
});

test("a trace gives the type of each event perceived, which shows up a misspelt listener", () => {
  const states = { calm: { run, on: { nosie: "calm" } } };
  const play = thinking({ senses: [hearing()], initial: "calm", states }, "T1#@").noiseAt(1);
  expect(play.decisions("T").at(-1)).toMatchObject({
    notes: ['perceives "noise": at 1,0, by hearing'],
    changes: [],
  });
});
