import { alternating, defineCommand, definePrompt, events, live, on, together } from "takeback";
import { playOut, scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../../src/server/engine/match.ts";
import { contextOf } from "../../support/headless.ts";
import { pawn, RED, sandbox } from "../../support/sandbox.ts";

const toll = definePrompt({
  text: (_, { price }) => `Pay ${price}?`,
  choices: (_, { who, price }) => (who.ammo >= price ? ["pay", "bleed"] : ["bleed"]),
  default: "bleed",
  answered(_, answer, { who, price }) {
    if (answer === "pay") who.ammo -= price;
    else who.health -= 1;
  },
});

/** Node 1 asks a toll of 3, so many times. */
function tollGame(times = 1, changes = {}) {
  const gate = on(events.moved, (world, { actor, to }) => {
    for (let count = 0; to === 1 && count < times; count++) world.ask(toll, actor, { who: actor, price: 3 });
  });
  return sandbox({ prompts: { toll }, handlers: [gate], ...changes });
}

function stopped(game = tollGame(), to = 3) {
  const play = scenario(game, `@....\n@....\n#####\nR....${RED}`, { players: 3 });
  play.queue("@", "move", { to });
  return play.endTurn();
}

const stateOf = (play) => {
  const { at, ammo, health } = play.the("@");
  return { at, ammo, health, turn: play.world.turn };
};

test.each([together, alternating, live])(
  "under %o the ticks stop, and go on with the answer after a reload",
  (policy) => {
    const play = stopped(tollGame(1, { turns: policy() })).reload();
    expect(stateOf(play.tick(5))).toMatchObject({ at: 1, ammo: 5 });
    expect(play.queue("@", "wait")).toMatchObject({ code: "prompt-open" });
    expect(play.answer("pay").ok).toBe(true);
    expect(stateOf(play.tick(5))).toMatchObject({ at: 3, ammo: 2, health: 3 });
  },
);

test("the seat is shown the question, its teammate who is asked, and the enemy only that somebody is", () => {
  const play = stopped();
  const choices = [
    { value: "pay", label: "Pay" },
    { value: "bleed", label: "Bleed" },
  ];
  expect([0, 2, 1].map((seat) => play.view(seat).prompt)).toEqual([
    { id: 1, seat: 0, question: { text: "Pay 3?", choices, default: "bleed" } },
    { id: 1, seat: 0 },
    { id: 1, seat: null },
  ]);
});

test("another seat's answer, a wrong word and a second click are refused", () => {
  const play = stopped(tollGame(2));
  play.change(() => {
    play.the("@").ammo = 9;
  });
  const answer = (seat, value) => play.send({ type: "answer", prompt: 1, value }, seat).code;
  expect([answer(2, "pay"), answer(0, "flee"), answer(0, "pay"), answer(0, "pay")]).toEqual([
    "not-asked",
    "invalid",
    undefined,
    "not-asked",
  ]);
  expect([play.view().prompt.id, stateOf(play).ammo]).toEqual([2, 6]);
});

test("the second prompt's choices follow from the first answer, and with one left nobody is asked", () => {
  const play = stopped(tollGame(2));
  play.answer("pay");
  expect([stateOf(play), play.view().prompt]).toEqual([{ at: 3, ammo: 2, health: 2, turn: 2 }, undefined]);
});

test("time's end gives the default and ends no turn, and so does a bot", () => {
  expect(stateOf(stopped().endTurn())).toEqual({ at: 3, ammo: 5, health: 2, turn: 2 });
  const asking = on(events.turnBegan, (world) =>
    world.all(pawn).forEach((who) => void world.ask(toll, who, { who, price: 1 })),
  );
  const outcome = (world) =>
    world.all(pawn).every(({ health }) => health === 0) ? { winners: [], text: "Bled." } : undefined;
  expect(playOut(tollGame(0, { handlers: [asking], outcome, bot: () => "endTurn" })).turns).toBe(3);
});

test("a prompt in the last tick is answered before the next turn begins", () => {
  const play = stopped(tollGame(1, { turns: together({ ticks: 1 }) }), 1);
  expect(play.reload().world.turn).toBe(1);
  play.answer("pay");
  expect([stateOf(play), play.view().seats[0].planning]).toEqual([
    { at: 1, ammo: 2, health: 3, turn: 2 },
    true,
  ]);
});

test("when the seat resigns its teammate is asked, and a prompt about what is gone is dropped", () => {
  const match = Match.start(contextOf(tollGame(), "@.@"), "1", 2);
  match.intervene((world) => {
    world.all(pawn)[0].at = 1;
  });
  match.resign(0);
  expect(match.prompt).toMatchObject({ seat: 1 });
  match.intervene((world) => world.remove(world.at(1)[0]));
  expect([match.prompt, match.mayPlan(1)]).toEqual([undefined, true]);
});

test("a plan asks nothing", () => {
  const pray = defineCommand({
    label: "Pray",
    cost: 1,
    execute: ({ world, actor }) => world.ask(toll, actor, { who: actor, price: 1 }),
  });
  const play = scenario(tollGame(0, { commands: { pray } }), "@");
  play.queue("@", "pray");
  expect([play.view().prompt, play.endTurn().view().prompt.id]).toEqual([undefined, 1]);
});

const odd = { prompt: toll };

test.each([
  [
    "endless chain of prompts",
    { choices: ["on"], answered: (world) => world.ask(odd.prompt, { seat: 0 }, {}) },
  ],
  ["in its choices", { choices: () => expect.fail("in its choices"), answered() {} }],
  ["in its answer", { choices: ["on"], answered: () => expect.fail("in its answer") }],
])("a faulty prompt is reported, and the match goes on: %s", (message, definition) => {
  const faults = [];
  odd.prompt = definePrompt({ text: "?", ...definition });
  const context = contextOf(sandbox({ prompts: odd }), "@");
  const match = Match.start({ ...context, onFault: (error) => faults.push(error.message) }, "1", 1);
  match.intervene((world) => world.ask(odd.prompt, { seat: 0 }, {}));
  expect([faults, match.mayPlan(0)]).toEqual([[expect.stringContaining(message)], true]);
});
