import { alternating, defineCommand, searchBot } from "takeback";
import { expect, test } from "vitest";
import { botAction, searchBotAction } from "../../src/server/engine/bots/next-action.ts";
import { Match } from "../../src/server/engine/match.ts";
import { Dice } from "../../src/server/engine/resolving/dice.ts";
import { contextOf } from "../support/headless.ts";
import { coin, pawn, sandbox } from "../support/sandbox.ts";

const gamble = (odds, prize) =>
  defineCommand({
    label: "Gamble",
    cost: 6,
    execute: ({ actor, chance }) =>
      chance(odds, () => {
        actor.ammo += prize;
      }),
  });
const seeded = (seed) => new Dice(`${seed}`).series("bot");
const ammo = (draft) => draft.all(pawn)[0].ammo;
const start = (changes, map = "@") => Match.start(contextOf(sandbox(changes), map), "1", 1);
const ask = (match, bot) => botAction(match, 0, seeded(1), bot);

test("it weighs a gain by its odds", () => {
  const pick = (prize) =>
    ask(start({ commands: { sure: gamble(0.9, 2), long: gamble(0.1, prize) } }), searchBot(ammo)).command
      .type;
  expect([pick(17), pick(19)]).toEqual(["sure", "long"]);
});

test("the score is given the plan with its odds, queued commands included", () => {
  const match = start({ commands: { bet: { ...gamble(0.5, 1), cost: 1 } } });
  const bet = { type: "bet", actor: "pawn-1" };
  match.apply(0, { type: "queue", command: bet });
  const given = [];
  ask(
    match,
    searchBot((_, { side, seat, plan, odds }) => given.push({ side, seat, plan, odds }) * 0, {
      nodes: 50,
      depth: 1,
      width: 1,
    }),
  );
  const planned = { command: bet, cost: 1, odds: 0.5 };
  expect(given).toContainEqual({ side: "blue", seat: 0, plan: [planned, planned], odds: 0.25 });
});

test("a deeper search finds what takes two commands, and with nothing to gain it ends the turn", () => {
  const grab = defineCommand({
    label: "Grab",
    cost: 1,
    execute: ({ world, actor }) => {
      actor.ammo += world.at(actor.at, coin).length;
    },
  });
  const match = start({ commands: { grab, take: grab } }, "@..$");
  const within = (depth) => ask(match, searchBot(ammo, { nodes: 400, depth, width: 20 }));
  expect([within(1), within(2).command]).toEqual([
    { type: "endTurn" },
    { type: "move", actor: "pawn-1", to: 3 },
  ]);
});

test("it commits to see how a roll turns out", () => {
  const match = start({
    turns: alternating(),
    commands: { bet: { ...gamble(0.5, 1), cost: 1 } },
    score: ammo,
  });
  match.apply(0, ask(match));
  expect(ask(match)).toEqual({ type: "commit" });
});

test.each([10, 100])(
  "under a budget of %i it scores no more nodes, pauses at each, and changes nothing",
  (nodes) => {
    const match = start({}, "@....\n.....\n.....");
    const before = JSON.stringify([match, match.frame("blue")]);
    let [scored, mostAtOnce] = [0, 0];
    const search = searchBotAction(
      match,
      0,
      seeded(1),
      searchBot(() => ++scored, { nodes, depth: 3, width: 4 }),
    );
    for (let last = 0; !search.next().done; last = scored) mostAtOnce = Math.max(mostAtOnce, scored - last);
    expect([scored > nodes / 3, scored <= nodes + 1, mostAtOnce]).toEqual([true, true, 1]);
    expect(JSON.stringify([match, match.frame("blue")])).toBe(before);
  },
);

test("a score that is no number is reported, and the turn ends", () => {
  const faults = [];
  const match = Match.start(
    { ...contextOf(sandbox({ score: () => Number.NaN })), onFault: ({ message }) => faults.push(message) },
    "1",
    1,
  );
  expect([ask(match), faults]).toEqual([{ type: "endTurn" }, [expect.stringContaining("score is NaN")]]);
});

test("the lobby offers the strengths, beside a game's own bot and any more", () => {
  const offered = (changes) =>
    sandbox(changes).info.lobby?.map((each) => [each.choices.map(({ value }) => value).join(), each.default]);
  const bot = () => "endTurn";
  expect([
    offered({ bot }),
    offered({ score: ammo }),
    offered({ score: ammo, bot }),
    offered({ bots: { shy: bot, bold: bot } }),
  ]).toEqual([
    undefined,
    [["easy,normal,hard", "normal"]],
    [["standard,easy,normal,hard", "standard"]],
    [["shy,bold", "shy"]],
  ]);
});

test("a copy of a game with another bot plays that one", () => {
  const game = { ...sandbox({ score: ammo }), bot: () => ({ type: "wait", actor: "pawn-1" }) };
  expect(ask(Match.start(contextOf(game), "1", 1)).command.type).toBe("wait");
});
