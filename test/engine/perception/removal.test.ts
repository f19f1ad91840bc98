import { defineBrain, defineKind, sight } from "takeback";
import { crate, humanStances, pause, throwItem } from "takeback/kit";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../../src/server/engine/match.ts";
import skirmish from "../../../src/server/games/skirmish/index.ts";
import { contextOf } from "../../support/headless.ts";
import { coin, RED, sandbox } from "../../support/sandbox.ts";

const senses = [sight({ range: 5 })];
const spy = defineKind("spy", { symbol: "Z", player: true, side: "red", senses, stances: humanStances });
const sentry = defineKind("sentry", { symbol: "Y", brain: defineBrain({ senses, run: pause() }) });
const game = sandbox({ kinds: [spy, sentry, crate], commands: { throw: throwItem(coin) } });

test("an enemy who is removed while hidden behind cover stays in a side's view, and in a brain's memory", () => {
  const [removed, left] = [true, false].map((removes) => {
    const match = Match.start(contextOf(game, "Y@.oZ"), "1", 1);
    const [hider] = match.world.all(spy);
    match.intervene(() => Object.assign(hider, { stance: "crouch" }));
    match.intervene((world) => removes && world.remove(hider));
    return { frame: match.frame("blue"), minds: match.toJSON().minds };
  });
  expect(removed.frame.entities).toContainEqual(expect.objectContaining({ kind: "spy", remembered: true }));
  expect(removed).toEqual(left);
});

test("a side is told that its unit fell, though no friend saw it", () => {
  const play = scenario(
    skirmish,
    "H#B.R\nH = trooper side=blue\nB = trooper side=blue health=1\nR = trooper side=red",
    { seed: 2 },
  );
  play.endTurn().queue("R", "fire", { victim: play.the("B") });
  expect(play.endTurn().view(0).log).toMatchObject([
    { text: "Blue trooper 2 falls.", about: "trooper-2", at: 2 },
  ]);
});

test("and that it is gone, if the rules say nothing", () => {
  const play = scenario(game, `@#A#R\nA = pawn${RED}`, { players: 2 });
  play.change((world) => world.remove(play.the("A")));
  expect([play.view(0).log, play.view(1).log]).toMatchObject([
    [{ type: "gone", text: "Pawn 2 is gone." }],
    [],
  ]);
});

test("what an actor throws out of sight is remembered where the plan had it land", () => {
  const play = scenario(game, "@$....1");
  play.change((world) => world.give(play.the("@"), play.the("coin")));
  play.queue("@", "throw", { to: play.spot(1) });
  const thrown = play
    .endTurn()
    .view()
    .entities.find(({ kind }) => kind === "coin");
  expect(thrown).toMatchObject({ at: play.spot(1), holder: null, remembered: true });
});

test("a thing can be removed in the tick in which its holder leaves the board", () => {
  const senses = [sight({ range: 4, noticeTicks: 2 })];
  const porter = defineKind("porter", { symbol: "P", player: true, offBoard: "own", senses });
  const parcel = defineKind("parcel", { symbol: "p", player: true, senses });
  const play = scenario(sandbox({ kinds: [porter, parcel] }), "P.p.P");
  const [first] = play.world.all(porter);
  play.change((world) => world.give(first, play.the("p")));
  play.change((world) => {
    world.remove(play.the("p"));
    world.stow(first);
  });
  expect(play.view().entities.map(({ at }) => at)).toEqual([4]);
});
