import { ascii, defineBrain, defineKind, sight } from "takeback";
import { fleeFrom, patrol } from "takeback/kit";
import { bestSeeker, Follower, terrainOf } from "takeback/space";
import { scenario } from "takeback/testing";
import { describe, expect, test, vi } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import { contextOf } from "../support/headless.ts";
import { pawn, sandbox } from "../support/sandbox.ts";

const doing = (run) => defineBrain({ senses: [sight({ range: 5 })], initial: "it", states: { it: { run } } });
const player = { symbol: "P", player: true, side: "blue", points: 8, senses: [sight({ range: 3 })] };

describe("the follower", () => {
  const { graph } = terrainOf({ shape: "square", directions: 4, width: 3, height: 3, cells: "....#...." });

  test("leads to the goal, says that it was reached, and is then idle", () => {
    const follower = new Follower(graph);
    follower.set(2);
    expect([0, 1, 2, 2].map((at) => follower.next(at))).toEqual([
      { status: "moving", to: 1 },
      { status: "moving", to: 2 },
      { status: "finished", reached: true },
      { status: "idle" },
    ]);
  });

  test("stops and resumes without a new search, also through JSON, and forgets on reset", () => {
    const seeker = { seek: vi.fn(bestSeeker.seek) };
    const first = new Follower(graph, { seeker });
    first.set(2);
    first.next(0);
    first.stop();
    const second = new Follower(graph, { seeker, trip: JSON.parse(JSON.stringify(first.trip)) });
    expect(second.next(1)).toEqual({ status: "stopped" });
    second.resume();
    expect(second.next(1)).toEqual({ status: "moving", to: 2 });
    expect(seeker.seek).toHaveBeenCalledTimes(1);
    second.reset();
    expect(second.next(1)).toEqual({ status: "idle" });
  });

  test("replans when a door shuts, and gives up when the last way does", () => {
    const follower = new Follower(graph);
    follower.set(2);
    follower.next(0);
    expect(follower.next(0, new Set([1]))).toEqual({ status: "moving", to: 3 });
    expect(follower.next(3, new Set([1, 5]))).toEqual({ status: "finished", reached: false });
  });
});

test("a style sets what a step costs, and how many steps a turn takes", () => {
  const styles = { walk: { speed: 0.5, turnDegrees: 45 }, flee: { speed: 2 } };
  const play = scenario(sandbox({ kinds: [defineKind("cart", { ...player, styles })] }), "1.P.2");
  const cost = (to, style = {}) => play.preview("P", "move", { to: play.spot(to), ...style }).cost;
  expect([cost(2), cost(1), cost(1, { style: "flee" })]).toEqual([4, 7, 1]);
});

test("a kind's seeker comes before the level's, and both search under the kind's cap", () => {
  const [ofLevel, ofKind] = [0, 1].map(() => ({ seek: vi.fn(bestSeeker.seek) }));
  const scout = defineKind("scout", { ...player, seeker: ofKind, searchNodes: 77 });
  const game = sandbox({ kinds: [scout], levels: { test: ascii("@..P", { seeker: ofLevel }) } });
  const match = Match.start(contextOf(game), "1", 1);
  match.preview(0, { type: "move", actor: "pawn-1", to: 1 });
  match.preview(0, { type: "move", actor: "scout-1", to: 2 });
  expect(ofLevel.seek.mock.calls).toMatchObject([[{}, 0, [1], { maxNodes: pawn.searchNodes }]]);
  expect(ofKind.seek.mock.calls).toMatchObject([[{}, 3, [2], { maxNodes: 77 }]]);
});

test("under a small cap on nodes, a long walk is made of partial paths", () => {
  const plodder = defineKind("plodder", { symbol: "P", points: 10, searchNodes: 3, brain: doing(patrol()) });
  const map =
    "P.......#...........\n...#.......#.......1\n@###################\nP = plodder route=r\nroute r = 1";
  const play = scenario(sandbox({ kinds: [plodder] }), map);
  expect(play.endTurn(4).the("P").at).toBe(play.spot(1));
});

test("an actor flees at its fleeing speed, by the way that leads furthest", () => {
  const hare = defineKind("hare", {
    symbol: "H",
    points: 2,
    styles: { flee: { speed: 3 } },
    brain: doing(fleeFrom(pawn)),
  });
  const play = scenario(sandbox({ kinds: [hare] }), "@.H.....1.\n##.#######");
  expect(play.endTurn().the("H").at).toBe(play.spot(1));
});

test("friends swap places, a door closes behind them, and not on someone", () => {
  const play = scenario(sandbox(), "A+B.\nA = pawn\nB = pawn\n+ = door open");
  play.queue("B", "move", { to: 1 });
  expect(play.queue("A", "close", { door: play.the("door") })).toMatchObject({ code: "blocked" });
  play.queue("A", "swap", { other: play.the("B") });
  play.queue("A", "move", { to: 2 });
  play.queue("A", "close", { door: play.the("door") });
  play.endTurn();
  expect([play.the("A").at, play.the("B").at, play.the("door").open]).toEqual([2, 0, false]);
});
