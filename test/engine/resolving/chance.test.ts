import { defineCommand, events, on, variable } from "takeback";
import { deck } from "takeback/kit";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../../src/server/engine/match.ts";
import { contextOf } from "../../support/headless.ts";
import { pawn, sandbox, statue } from "../../support/sandbox.ts";

const doing = (execute) => defineCommand({ label: "Odd", cost: 0, execute });

function drawsOf(count, draw, seed = 1) {
  const drawn = [];
  scenario(sandbox(), "@", { seed }).change((world) =>
    drawn.push(...Array.from({ length: count }, () => draw(world))),
  );
  return drawn;
}

test.each([
  ["pick", 3, (world) => world.pick(["a", "b", "c"])],
  ["roll", 6, (world) => world.roll(-2, 3)],
  ["shuffle", 24, (world) => world.shuffle([1, 2, 3, 4]).join()],
])("%s gives each of its %i results as often, and the same from the same seed", (_, results, draw) => {
  const counts = new Map();
  for (const each of drawsOf(500 * results, draw)) counts.set(each, (counts.get(each) ?? 0) + 1);
  expect(counts.size).toBe(results);
  // Four and a half standard deviations, or more.
  for (const count of counts.values()) expect(Math.abs(count - 500)).toBeLessThan(100);
  expect(drawsOf(30, draw)).toEqual(drawsOf(30, draw));
  expect(drawsOf(30, draw)).not.toEqual(drawsOf(30, draw, 2));
});

test("setup draws from the seed", () => {
  const setup = (world) => {
    world.all(pawn)[0].at = world.roll(0, 9);
  };
  const starts = [1, 1, 2, 3, 4, 5].map(
    (seed) => scenario(sandbox({ setup }), "@.........", { seed }).the("pawn").at,
  );
  expect([starts[0] === starts[1], new Set(starts).size > 2]).toEqual([true, true]);
});

test("a command that draws on the draft is refused, and the log says where to draw", () => {
  const faults = [];
  const context = contextOf(sandbox({ commands: { odd: doing(({ world }) => void world.roll(1, 6)) } }), "@");
  const match = Match.start({ ...context, onFault: ({ message }) => faults.push(message) }, "1", 1);
  expect(match.apply(0, { type: "queue", command: { type: "odd", actor: "pawn-1" } })).toMatchObject({
    code: "fault",
  });
  expect(faults).toEqual([expect.stringContaining("inside onResolve")]);
});

test("an outcome, which runs after every tick and stores nothing, cannot draw", () => {
  expect(() => scenario(sandbox({ outcome: (world) => void world.pick([1]) }), "@")).toThrow("no dice here");
});

test("what a handler draws for hidden actors shifts nothing that it draws for another", () => {
  const rolled = variable.public("rolled", 0);
  const roll = on(events.activated, (world, { actor }) => {
    const value = world.roll(1, 1e9);
    if (actor.is(pawn)) world.set(rolled, value);
  });
  const rollWith = (statues) => {
    const setup = (world) =>
      world
        .all(statue)
        .slice(statues)
        .forEach((each) => void world.remove(each));
    return scenario(sandbox({ handlers: [roll], variables: { rolled }, setup }), "SS#@")
      .endTurn()
      .view().variables;
  };
  expect(rollWith(2)).toEqual(rollWith(0));
});

test.each([
  ["nothing to pick from", (world) => world.pick([])],
  ["the lower first", (world) => world.roll(6, 1)],
  ["whole numbers", (world) => world.roll(0, 1.5)],
])("a bad draw is named: %s", (message, draw) => {
  expect(() => drawsOf(1, draw)).toThrow(message);
});

test("a deck deals each card once, then its discards, and then nothing", () => {
  const cards = deck("cards", ["a", "b", "c", "d"]);
  scenario(sandbox({ kinds: [cards] }), "@").change((world) => {
    const hand = cards.draw(world, 3);
    cards.discard(world, hand.slice(0, 2));
    expect(world.the(cards)).toMatchObject({ left: 1, discards: hand.slice(0, 2) });
    const [last, ...again] = cards.draw(world, 5);
    expect([[...hand, last].sort(), again.sort()]).toEqual([["a", "b", "c", "d"], hand.slice(0, 2).sort()]);
    expect([cards.draw(world, 1), world.the(cards).left]).toEqual([[], 0]);
  });
});

test("a seat's deck is known to that seat alone, and its pile to nobody", () => {
  const cards = deck("cards", ["a", "b"], { per: "seat" });
  const play = scenario(sandbox({ kinds: [cards] }), "@@", { players: 2 });
  play.change((world) => cards.discard(world, cards.draw(world, 2, { seat: 1 }), { seat: 1 }));
  expect(play.view(0).offBoard.map(({ fields }) => fields)).toEqual([{ left: 2, discards: [] }]);
  play.change((world) => cards.reshuffle(world, { seat: 1 }));
  expect(play.view(1).offBoard.map(({ seat, fields }) => [seat, fields])).toEqual([
    [1, { left: 2, discards: [] }],
  ]);
});
