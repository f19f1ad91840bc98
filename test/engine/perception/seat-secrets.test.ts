import { defineCommand, defineKind, field, searchBot, target, variable } from "takeback";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { botAction } from "../../../src/server/engine/bots/next-action.ts";
import { Match } from "../../../src/server/engine/match.ts";
import { contextOf } from "../../support/headless.ts";
import { pawn, sandbox } from "../../support/sandbox.ts";

const mage = defineKind("mage", {
  symbol: "M",
  player: true,
  senses: pawn.senses,
  fields: { hand: field.seat([]), cast: field.public("") },
});
const charm = defineKind("charm", { offBoard: "seat" });
const luck = variable.seat("luck", 0);

const game = sandbox({
  kinds: [mage, charm],
  variables: { luck },
  commands: {
    cast: defineCommand({
      label: "Cast",
      by: mage,
      cost: 1,
      input: (target) => ({ card: target.choice(({ actor }) => actor.hand) }),
      execute: ({ actor }, { card }) =>
        void Object.assign(actor, { cast: card, hand: actor.hand.filter((each) => each !== card) }),
    }),
    // A careless author's: both read what the friend alone knows.
    borrow: defineCommand({
      label: "Borrow",
      cost: 1,
      input: { card: target.choice(({ world }) => world.all(mage).flatMap(({ hand }) => hand)) },
      execute() {},
    }),
    rub: defineCommand({ label: "Rub", cost: 1, input: { it: target.offBoard(charm) }, execute() {} }),
    gift: defineCommand({
      label: "Gift",
      cost: 1,
      input: { to: target.entity(mage) },
      execute: (_, { to }) => {
        to.hand = [...to.hand, "gift"];
      },
    }),
  },
  panel: (view, { draft }) => [
    {
      type: "text",
      text: JSON.stringify(
        [view, draft].map((world) => [world.all(mage).map(({ hand }) => hand), world.all(charm).length]),
      ),
    },
  ],
});

/** Seat 0 has these, and then seat 1 gets a charm. */
function dealt(hand: string[], charms: number) {
  const match = Match.start(contextOf(game, "MM"), "1", 2);
  for (const card of hand)
    match.intervene((world) => {
      world.all(mage)[0].hand = [...world.all(mage)[0].hand, card];
    });
  match.intervene((world) => {
    for (let count = 0; count < charms; count++) world.create(charm, { seat: 0 });
    world.set(luck, charms, { seat: 0 });
  });
  match.intervene((world) => void world.create(charm, { seat: 1 }));
  return match;
}

test("a seat is sent its own hand, charms and luck", () => {
  const { entities, offBoard, variables, widgets } = dealt(["fire"], 2).frame("players", 0);
  expect([entities.map(({ fields }) => fields.hand), offBoard.length, variables]).toEqual([
    [["fire"], undefined],
    2,
    { luck: 2 },
  ]);
  expect(JSON.parse(widgets[0].text)[1]).toEqual([[["fire"], []], 2]);
});

test("nothing that a teammate, a spectator, a replay or a bot gets depends on them", () => {
  const seenBy = (match) => {
    const given = [];
    const spy = searchBot(
      (draft, { view }) =>
        given.push(
          [draft, view].map((world) => [world.all(mage).map(({ hand }) => hand), world.all(charm).length]),
        ),
      "easy",
    );
    const action = botAction(match, 1, () => 0.5, spy);
    return JSON.stringify([
      match.frame("players", 1),
      match.frame("players"),
      match.picture("players"),
      match.options(1, "mage-2"),
      given,
      action,
    ]);
  };
  expect(seenBy(dealt(["fire", "ice"], 3))).toBe(seenBy(dealt([], 0)));
});

test("a teammate's charm is refused as one that does not exist", () => {
  const match = dealt([], 1);
  const [{ id }] = match.frame("players", 0).offBoard;
  const rub = (it) => match.apply(1, { type: "queue", command: { type: "rub", actor: "mage-2", it } });
  expect(rub(id)).toEqual(rub("charm-9"));
  expect(rub(id).ok).toBe(false);
});

test("a blocked card does not name the rest of the hand", () => {
  const match = dealt(["fire", "ice"], 0);
  match.apply(0, { type: "queue", command: { type: "cast", actor: "mage-1", card: "fire" } });
  match.intervene((world) => {
    world.all(mage)[0].hand = ["ice"];
  });
  expect(match.frame("players", 1).entries).toMatchObject([{ blocked: "That is not on offer." }]);
});

test("a gift to a hidden hand leaves the draft of it alone, and arrives", () => {
  const play = scenario(game, "MM", { players: 2 });
  const [first, second] = play.world.all(mage);
  play
    .change(() => {
      first.hand = ["fire"];
    })
    .queue(second, "gift", { to: first });
  expect(play.queue(first, "cast", { card: "fire" }).ok).toBe(true);
  expect(play.endTurn().view(0).entities[0].fields).toEqual({ hand: ["gift"], cast: "fire" });
});

test("a panel that reads a viewer which it does not declare is told how to", () => {
  const panel = (...given) => [{ type: "text", text: given[1].side }];
  expect(() => scenario(sandbox({ panel }), "@").view()).toThrow("must name it as its second parameter");
});
