/** What only some games have, through a real server: hands, prompts, the lobby's choices and searching bots. */
import {
  ascii,
  defineCommand,
  defineKind,
  definePrompt,
  events,
  field,
  on,
  together,
  variable,
} from "takeback";
import { connect } from "takeback/client";
import { expect, test } from "vitest";
import { verify } from "../../src/server/replay/verify.ts";
import { pair, running, waiting } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";
import { wiretap } from "../support/wiretap.ts";

const hand = variable.seat("hand", []);
const chosen = variable.public("chosen", []);
const charm = defineKind("charm", { offBoard: "seat", fields: { power: field.public(1) } });

const fork = definePrompt({
  text: "Which way?",
  choices: ["left", "right"],
  answered: (world, answer) => world.set(chosen, [...world.get(chosen), answer]),
});

const asking = (prompt = fork) =>
  sandbox({
    variables: { chosen },
    prompts: { prompt },
    commands: {
      ponder: defineCommand({
        label: "Ponder",
        cost: 1,
        execute: ({ world }) => world.ask(prompt, { seat: 1 }, {}),
      }),
    },
  });

async function ponder(ada, others = []) {
  await ada.queue({ type: "ponder", actor: ada.view.actors[0] });
  await Promise.all([ada, ...others].map((each) => each.endTurn()));
}

test("a teammate is sent the same bytes, whatever another seat is dealt", async () => {
  const deal = on(events.moved, (world) => {
    for (let card = 0; card < world.zone("cards").length; card++) world.create(charm, { seat: 1 });
    world.set(hand, [...world.get(hand, { seat: 1 }), ...world.zone("cards")], { seat: 1 });
    world.create(charm, { seat: 0 });
  });
  const level = (cards) => ({
    data: {
      terrain: { shape: "square", width: 4, height: 1, directions: 4, cells: "...." },
      placements: [0, 3].map((at) => ({ kind: "pawn", at })),
      routes: {},
      zones: { cards },
    },
  });
  const game = sandbox({
    kinds: [charm],
    variables: { hand },
    handlers: [deal],
    levels: { few: level([]), many: level([1, 2]) },
  });
  const { url, server } = await running([game], { newSeed: () => "one seed" });
  const play = async (level) => {
    const tap = await wiretap(url);
    const ada = await connect(tap.url).create({ game: "sandbox", name: "Ada", level, players: 2 });
    const bo = await server.join(ada.invite, { name: "Bo" });
    await ada.until(({ seats }) => seats[1]?.connected);
    await ada.start();
    await ada.queue({ type: "move", actor: "pawn-1", to: 2 });
    await ada.endTurn();
    await bo.endTurn();
    await Promise.all([ada, bo].map((each) => each.until(({ turn }) => turn === 2)));
    const replay = await ada.replay();
    const [[, ...messages]] = tap.messages();
    await ada.close();
    return { messages, replay, dealt: bo.view.offBoard.length + bo.view.variables.hand.length };
  };
  const [few, many] = [await play("few"), await play("many")];
  expect([few.dealt, many.dealt]).toEqual([0, 8]);
  expect({ ...many, dealt: 0 }).toEqual(few);
});

test("a prompt outlasts a restart, takes one answer, and is in an export that verifies", async () => {
  const game = asking();
  const { server, restart } = await running([game]);
  const { ada, bo } = await pair(server);
  await ponder(ada, [bo]);
  await bo.until(({ prompt }) => prompt !== undefined);
  await restart();
  expect(await ada.answer("left", 1)).toMatchObject({ code: "not-asked" });
  expect(await Promise.all([bo.answer("right"), bo.answer("left")])).toMatchObject([
    { ok: true },
    { code: "not-asked" },
  ]);
  expect((await ada.until(({ turn }) => turn === 2)).variables).toEqual({ chosen: ["right"] });
  await Promise.all([ada.resign(), bo.resign()]);
  expect(verify(JSON.parse(await server.export(ada.ticket)), game)).toMatchObject({ same: true });
});

test.each([
  ["its own time is up", asking(definePrompt({ ...fork, seconds: 0.05 })), {}],
  ["a bot has the seat", asking(), { bots: 1 }],
])("it gets its default when %s", async (_, game, terms) => {
  const { server } = await running([game]);
  const ada = await server.create({ game: "sandbox", name: "Ada", players: 2, ...terms });
  const others = terms.bots ? [] : [await server.join(ada.invite, { name: "Bo" })];
  await ada.start();
  await ponder(ada, others);
  const { variables } = await ada.until(({ turn }) => turn === 2);
  expect(new Set(variables.chosen)).toEqual(new Set(["left"]));
});

const picking = sandbox({
  variables: { chosen },
  lobby: {
    match: { peril: { choices: ["low", "high"] } },
    seat: { role: { choices: ["cook", "thief", "spy"] } },
  },
  levels: { hall: ascii("@@@") },
  outcome: ({ turn }) => (turn > 1 ? { winners: [], text: "Over." } : undefined),
  setup: (world, _, { match, seats }) => world.set(chosen, [match.peril, ...seats.map(({ role }) => role)]),
});

test("the host picks for the match and its bots, each player for their seat, and a rematch keeps it all", async () => {
  const { server, restart } = await running([picking]);
  const ada = await server.create({ game: "sandbox", name: "Ada", picks: { peril: "high" } });
  const bo = await server.join(ada.invite, { name: "Bo", picks: { role: "thief" } });
  await ada.addBot();
  const replies = [
    await bo.pick({ peril: "low" }),
    await bo.pick({ role: "spy" }, 2),
    await ada.pick({ role: "spy" }, 1),
    await ada.pick({ role: "king" }),
    await ada.pick({ hat: "on" }),
    await ada.pick({ role: "spy" }, 2),
  ];
  expect(replies.map(({ code }) => code)).toEqual([
    "not-host",
    "not-host",
    "unknown-seat",
    "invalid",
    "unknown-choice",
    undefined,
  ]);
  await restart();
  await ada.start();
  expect([ada.view.variables.chosen, (await ada.pick({ role: "spy" })).code]).toEqual([
    ["high", "cook", "thief", "spy"],
    "started",
  ]);

  await Promise.all([ada.endTurn(), bo.endTurn()]);
  await ada.until(({ outcome }) => outcome !== null);
  const again = await server.rematch(ada);
  await server.rematch(bo);
  expect((await again.until(({ phase }) => phase !== "lobby")).variables.chosen).toEqual([
    "high",
    "cook",
    "spy",
    "thief",
  ]);
  await expect(
    server.create({ game: "sandbox", name: "Cy", picks: { peril: "none" } }),
  ).rejects.toMatchObject({ code: "invalid" });
});

test("a client that cannot play a game is refused on every way in, and takes no seat", async () => {
  const { url, server } = await running([picking]);
  const ada = await server.create({ game: "sandbox", name: "Ada", spectators: true });
  const { invite, ticket } = ada;
  const code = await server.handOver(ticket);
  const bodies = {
    matches: { game: "sandbox", name: "Old" },
    quick: { game: "sandbox", name: "Old" },
    join: { invite, name: "Old" },
    watch: { invite },
    resume: { ticket },
    claim: { code },
  };
  for (const [route, body] of Object.entries(bodies)) {
    const response = await fetch(`${url}/api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    expect([route, response.status, (await response.json()).code]).toEqual([route, 409, "outdated"]);
  }
  expect([(await ada.say("Still here")).ok, ada.view.seats.length]).toEqual([true, 1]);
  expect((await server.claim(code)).seat).toBe(0);
});

test("the bot that the host picked plays, and another match is answered while it thinks", async () => {
  let isReleased = false;
  let thoughts = 0;
  function* thinker() {
    while (!isReleased) {
      thoughts += 1;
      yield;
    }
    return "endTurn";
  }
  const { server } = await running([
    sandbox({ turns: together({ tickMs: 0 }), bot: () => expect.unreachable(), bots: { thinker } }),
  ]);
  const ada = await server.create({
    game: "sandbox",
    name: "Ada",
    players: 2,
    bots: 1,
    picks: { bots: "thinker" },
  });
  await ada.start();
  await expect.poll(() => thoughts).toBeGreaterThan(0);
  const cy = await server.create({ game: "sandbox", name: "Cy", players: 1 });
  await cy.start();
  expect([(await cy.queue(waiting(cy))).ok, ada.view.seats[1].ended]).toEqual([true, false]);
  isReleased = true;
  await ada.until(({ seats }) => seats[1].ended);
});
