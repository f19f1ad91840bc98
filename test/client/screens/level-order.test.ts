import { ascii } from "takeback";
import { connect } from "takeback/client";
import { expect, test } from "vitest";
import { inPlayingOrder } from "../../../src/client/screens/level-order.ts";
import { mine } from "../../support/mine.ts";
import { running } from "../../support/running.ts";

const games = ["mine", "quarry"].map((name) => mine({ name, levels: { shaft: ascii("#@.#") } }));
const namesIn = (catalogue) => catalogue.games.map(({ name }) => name);

test("the featured game leads the home page, and programs still find the default first", async () => {
  const { url } = await running(games, {}, { featured: "quarry" });
  const catalogue = await connect(url).catalogue();
  expect(namesIn(catalogue)).toEqual(["mine", "quarry"]);
  expect(namesIn(inPlayingOrder(catalogue))).toEqual(["quarry", "mine"]);
});
