import { alternating, sphere } from "takeback";
import { patrol } from "takeback/kit";
import { expect, test } from "vitest";
import { statue } from "../support/sandbox.ts";
import { thinking, ticks } from "../support/thinking.ts";

const patrolling = (map, route, options) =>
  thinking({ run: patrol() }, `${map}\nT = thinker route=r\nroute r = ${route}`, options);
const walk = (play, count) => Array.from({ length: count }, () => play.tick().the("T").at);
const verdicts = (play) =>
  play.decisions("T").flatMap(({ notes }) => notes.map((note) => note.replace("patrol: ", "")));

test("a patrol starts at the nearest waypoint, and loops", () => {
  expect(walk(ticks(patrolling("1.2T.3#@", "1 2 3"), 0), 10)).toEqual([2, 3, 4, 5, 4, 3, 2, 1, 0, 1]);
});

test("back and forth, it stops at each waypoint on the way back too, and at no node between", () => {
  const play = ticks(patrolling("T.2.3#@", "T 2(wait=1) 3 back-and-forth"), 0);
  expect(walk(play, 10)).toEqual([1, 2, 2, 3, 4, 3, 2, 2, 1, 0]);
  expect(verdicts(play).slice(0, 4)).toEqual(["on course", "arrived", "arrived", "on course"]);
});

test("it turns to a waypoint's facing and waits there", () => {
  const play = ticks(patrolling("T1#@", "1(facing=north,wait=2) T"), 0);
  play.change(() => Object.assign(play.the("T"), { at: 1 }));
  const poses = [1, 2, 3, 4].map(() => `${play.tick().the("T").at} ${play.the("T").facing}`);
  expect(poses).toEqual(["1 270", "1 270", "1 270", "0 180"]);
});

test("stuck behind what it cannot see, it lets the waypoint go", () => {
  const play = ticks(patrolling("2..T..1#@", "T 1 2"), 1);
  play.change((world) => world.spawn(statue, 5));
  expect(walk(play, 8)).toEqual([4, 4, 4, 4, 3, 2, 1, 0]);
  expect(verdicts(play)).toContain("stuck");
});

test("paralysed, it holds its place in the route and is not taken for stuck", () => {
  const play = ticks(patrolling("T.....1#@", "T 1"), 1);
  play.change(() => play.the("T").afflict("paralysed", 6));
  expect(walk(play, 8)).toEqual([1, 1, 1, 1, 1, 1, 2, 3]);
  expect(new Set(verdicts(play))).toEqual(new Set(["on course", "paralysed"]));
});

test("pushed, it takes the route up again at the nearest waypoint", () => {
  const play = ticks(patrolling("T...1\n.####\n...2#\n####@", "T 1 2"), 1);
  play.change(() => Object.assign(play.the("T"), { at: play.spot(2) - 1 }).afflict("pushed", 2));
  expect(walk(play, 4)).toContain(play.spot(2));
  expect(verdicts(play)).toContain("pushed");
});

test("under alternating turns, a tick spent waiting for a friend does not end its turn", () => {
  const play = patrolling("TU..1#@\nU = thinker", "1", {
    game: { turns: alternating() },
    kind: { senses: [sphere({ radius: 1 })] },
  });
  expect(play.endTurn().the("T").at).toBe(4);
});
