import { defineKind, sight } from "takeback";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { GroundMap } from "../../../shared/space/terrain/ground-map.ts";
import { mine } from "../../support/mine.ts";

const game = mine({ ground: "unexplored" });

const exploredIn = (play, seat = 0) =>
  [...new GroundMap(play.world.terrain, play.view(seat).ground, true).cells()].map(([node]) => node);

test("a side has the ground that it has seen, keeps it, and is told of no `known` thing", () => {
  const play = scenario(game, "@.........>");
  expect(exploredIn(play)).toEqual([0, 1, 2, 3]);
  expect(play.view().entities.map(({ kind }) => kind)).toEqual(["miner"]);
  play.queue("@", "move", { to: 5 });
  expect(exploredIn(play.endTurn().reload())).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
});

test("frames, options, paths and refusals are the same whatever lies in the unexplored", () => {
  const answers = ["@.....#..~", "@...,,...#"].map((map) => {
    const play = scenario(game, map);
    const previews = [4, 6, 9].map((to) => play.preview("@", "move", { to }));
    return JSON.stringify([play.options("@"), previews, play.queue("@", "move", { to: 6 }), play.view()]);
  });
  expect(answers[1]).toBe(answers[0]);
});

test("a walk into the unexplored stops at a wall, says why, and drops the rest of the plan", () => {
  const play = scenario(game, "@.....#...\n#####...##");
  expect(play.queue("@", "move", { to: 7 }).ok).toBe(true);
  play.queue("@", "build", { at: 0 });
  play.endTurn();
  expect(play.the("@").at).toBe(5);
  expect(play.view().log.map(({ text }) => text)).toEqual(["Miner 1 stops. A wall is in the way."]);
  expect(play.world.groundAt(0).ground).toBe("floor");
});

test("a walk whose very goal is a wall goes all the way up to it", () => {
  const play = scenario(game, "@......#");
  play.queue("@", "move", { to: 7 });
  expect(play.endTurn().the("@").at).toBe(6);
});

test("void is never seen, and is found by walking into it", () => {
  const play = scenario(game, "@.. ..\n######");
  play.queue("@", "move", { to: 4 });
  expect(play.endTurn().view().log.at(-1).text).toBe("Miner 1 stops. There is no ground ahead.");
  expect(play.queue("@", "move", { to: 3 })).toMatchObject({ code: "not-floor" });
});

test("a walk keeps to known ground if it can afford to, and otherwise takes the short cut", () => {
  const groper = (points) =>
    defineKind("groper", { symbol: "@", player: true, points, senses: [sight({ range: 0 })] });
  const wayWith = (points) => {
    const play = scenario(mine({ ground: "unexplored", kinds: [groper(points)] }), "@..\n...");
    play.change((world) => world.revealGround([2, 3, 4, 5]));
    return play.preview("@", "move", { to: 2 }).marks.find(({ type }) => type === "path").nodes;
  };
  expect(wayWith(4)).toEqual([0, 3, 4, 5, 2]);
  expect(wayWith(3)).toEqual([0, 1, 2]);
});

test("revealed ground goes to its audience alone, in setup too, and shows nothing that stands on it", () => {
  const setup = (world) => world.revealGround([5], { side: "miners" });
  const play = scenario(mine({ ground: "unexplored", setup }), "@....l......R", { players: 2 });
  expect([exploredIn(play, 0), exploredIn(play, 1)]).toEqual([
    [0, 1, 2, 3, 5],
    [9, 10, 11, 12],
  ]);
  expect([play.view().entities.length, play.view().log]).toEqual([1, []]);
});

test("a guard's shown way ends where the side's knowledge does, and he walks on", () => {
  const play = scenario(game, "@T.......1\nT = troll route=r\nroute r = T 1");
  const { marks } = play.view().entities.find(({ kind }) => kind === "troll");
  expect(marks.find(({ type }) => type === "path").nodes).toEqual([1, 2, 3]);
  expect(play.endTurn().the("T").at).toBe(5);
});

test("a command's own change to unexplored ground tells nothing of it", () => {
  const frames = ["@.......~", "@.......,"].map((map) => {
    const play = scenario(game, map);
    play.queue("@", "raise", { at: 8 });
    return play.endTurn().view();
  });
  expect(frames[1]).toEqual(frames[0]);
});
