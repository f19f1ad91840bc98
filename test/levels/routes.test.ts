import { levelData } from "takeback";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { pawn, sandbox } from "../support/sandbox.ts";

test("a level given as data cannot name a route that it lacks", () => {
  const terrain = { shape: "square", directions: 4, width: 2, height: 1, cells: ".." } as const;
  const placements = [{ kind: pawn.name, at: 0, route: "rounds" }];
  const game = sandbox({ levels: { yard: levelData({ terrain, placements }) } });
  expect(() => scenario(game)).toThrow(/"yard" has no route "rounds".*Add it to `routes`/);
});
