import { alternating, defineCommand, defineKind, events, field, on, target, together } from "takeback";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../../src/server/engine/match.ts";
import { contextOf, restored } from "../../support/headless.ts";
import { pawn, RED, sandbox } from "../../support/sandbox.ts";

const card = defineKind("card", { offBoard: "secret", fields: { face: "", shown: field.public("") } });
const spot = defineKind("spot", { offBoard: "public", fields: { place: field.public(0) } });

const showAll = (world) => {
  for (const [place, each] of world.all(card).entries()) {
    each.shown = each.secret.face;
    world.give(world.all(spot)[place], each);
  }
};
const stowAll = (world) => {
  for (const each of world.all(card)) {
    each.shown = "";
    world.stow(each);
  }
};
const revealAll = (world) => {
  for (const each of world.all(card)) {
    each.shown = each.secret.face;
    world.reveal(each);
  }
};
const dealShuffled = (world) => {
  for (const [place, each] of world.shuffle(world.all(card)).entries()) {
    each.shown = "";
    world.give(world.all(spot)[place], each);
  }
};
const dealPicked = (world) => {
  for (const each of world.all(spot))
    world.give(each, world.pick(world.all(card).filter(({ holder }) => !holder)));
};

test.each([
  ["were never seen", [dealShuffled]],
  ["were seen, and then shuffled in the open", [showAll, dealShuffled]],
  ["were seen, and then drawn from a pile", [showAll, stowAll, dealPicked]],
  ["were revealed", [revealAll, dealShuffled]],
  ["have been dealt before", [dealShuffled, showAll, dealShuffled]],
])("no id tells the queen among cards that %s", (_, turns) => {
  const game = sandbox({
    kinds: [card, spot],
    setup(world) {
      for (const [place, face] of ["queen", "two", "three"].entries()) {
        world.create(card).secret.face = face;
        world.create(spot).place = place;
      }
    },
    handlers: [on(events.turnBegan, (world) => turns[world.turn - 1]?.(world))],
  });
  const guesses = { sameId: 0, sameRank: 0 };
  for (let seed = 0; seed < 60; seed++) {
    const match = Match.start(contextOf(game, "@"), `${seed}`, 1);
    const cards = () => match.frame("blue", 0).offBoard.filter(({ kind }) => kind === "card");
    let [id, rank] = ["card-1", 0];
    for (let turn = 1; turn < turns.length; turn++) {
      const queen = cards().findIndex(({ fields }) => fields.shown === "queen");
      if (queen >= 0) [id, rank] = [cards()[queen].id, queen];
      match.timeUp();
      while (match.resolving) match.tick();
    }
    const dealt = cards().filter(({ remembered }) => !remembered);
    const faceOf = (alias) =>
      match.facts.entities.find((each) => each.id === match.side("blue").aliases.worldId(alias)).fields.face;
    const queen = dealt.find((each) => faceOf(each.id) === "queen");
    guesses.sameId += Number(queen.id === id);
    guesses.sameRank += Number(queen === dealt[rank]);
  }
  // A blind guess is right 20 times in 60, give or take 4.
  expect(Math.max(...Object.values(guesses))).toBeLessThan(32);
});

const note = defineKind("note", {
  offBoard: "seat",
  fields: { face: field.public("ace"), code: field.seat(0) },
});
/** Seats 0 and 2 are teammates. */
const table = (kinds = [note]) =>
  scenario(sandbox({ kinds }), `@....\n@....\n#####\nR....${RED}`, { players: 3 });
const notesOf = (play, seat) => play.view(seat).offBoard.filter(({ kind }) => kind === "note");

test("a seat's card that is revealed reaches its teammate too, and the seat still has just one", () => {
  const play = table();
  play.change((world) => Object.assign(world.create(note, { seat: 0 }), { code: 7 }));
  for (let count = 0; count < 2; count++) play.change((world) => world.reveal(world.all(note)[0]));
  expect([0, 1, 2].map((seat) => notesOf(play.reload(), seat).map(({ fields }) => fields))).toEqual([
    [{ face: "ace", code: 7 }],
    [{ face: "ace" }],
    [{ face: "ace" }],
  ]);
});

test("a seat cannot tell whether a revealed card has since gone to its teammate", () => {
  const [taken, dropped] = [{ seat: 0 }, null].map((owner) => {
    const play = table();
    play.change((world) => world.reveal(world.create(note, { seat: 1 })));
    play.change((world) => world.assign(world.all(note)[0], owner));
    return play;
  });
  expect(notesOf(taken, 2)).toHaveLength(1);
  expect(taken.view(2)).toEqual(dropped.view(2));
});

test("a card that is given to another seat's hand is that seat's to read", () => {
  const hand = defineKind("hand", { per: "seat", offBoard: "seat" });
  const play = table([note, hand]);
  play.change((world) => Object.assign(world.create(note, { seat: 0 }), { code: 7 }));
  play.change((world) => world.give(world.the(hand, { seat: 1 }), world.all(note)[0]));
  expect([0, 1].map((seat) => notesOf(play, seat).map(({ fields }) => fields.code))).toEqual([[], [7]]);
  expect(play.world.the(hand, { seat: 1 }).held(note)).toHaveLength(1);
});

test("a seat is refused as an audience, with what to use in its place", () => {
  const tell = (world) => world.announce({ type: "hint", text: "Psst.", to: { seat: 0 } });
  expect(() => table().change(tell)).toThrow("use its panel or a prompt");
});

test.each([alternating(), together()])(
  "under $name, a side is told when its last piece changes sides",
  (turns) => {
    const bribe = defineCommand({
      label: "Bribe",
      cost: 1,
      input: { victim: target.entity(pawn) },
      execute: ({ world, actor }, { victim }) => world.assign(victim, actor),
    });
    const context = contextOf(sandbox({ turns, commands: { bribe } }), `@.R..${RED}`);
    const match = Match.start(context, "1", 2);
    match.apply(0, { type: "queue", command: { type: "bribe", actor: "pawn-1", victim: "pawn-2" } });
    match.timeUp();
    const loaded = restored(context, match);
    for (const each of [match, loaded]) while (each.resolving) each.tick();
    expect(match.frame("red", 1).entities.filter(({ side }) => side === "red")).toEqual([]);
    expect(match.hash()).toBe(loaded.hash());
  },
);
