import { won } from "takeback";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { withCheckedSummary } from "../../../src/server/engine/definition/widget-checks.ts";
import { Match } from "../../../src/server/engine/match.ts";
import { setupFor } from "../../../src/server/testing/match-setup.ts";
import { mine } from "../../support/mine.ts";

const terrain = { shape: "square", directions: 4, width: 3, height: 1, cells: "..." };
const map = { type: "map", label: "Hall", terrain, routes: [], pins: [] };
const ending = (summary) => ({ ...won("miners"), summary });

function played(summary) {
  const play = scenario(mine({ outcome: (world) => (world.turn > 1 ? ending(summary) : undefined) }));
  play.endTurn();
  return play;
}

test("a summary comes with the outcome, and a fault in one is the game's", () => {
  expect(played([map]).view().outcome?.summary).toEqual([map]);
  expect(() => played([{ ...map, pins: null }])).toThrow("its pins must be a list");
});

test("the summary hook is asked at an ending that has no summary, such as a resignation", () => {
  const summary = (world, { text }) => [{ type: "text", text: `${text} ${world.hasResigned(0)}` }];
  const play = scenario(mine({ summary }));
  expect(play.world.hasResigned(0)).toBe(false);
  expect(() => play.world.hasResigned(1)).toThrow("no seat 1");
  play.resign();
  expect(play.outcome?.summary).toEqual([{ type: "text", text: "The players have given up. true" }]);
  expect(scenario(mine({ summary, outcome: () => ending([map]) })).outcome?.summary).toEqual([map]);
});

test.each([() => JSON.parse("{"), () => "Well done"])(
  "a summary hook at fault costs no result (%#)",
  (summary) => {
    const faults: unknown[] = [];
    const { context, seed } = setupFor(mine({ summary }), {});
    const match = Match.start({ ...context, onFault: (fault) => faults.push(fault) }, seed, 1);
    match.resign(0);
    expect([match.outcome?.winners, match.outcome?.summary, faults.length]).toEqual([[], undefined, 1]);
  },
);

test.each([
  ["Well done", "summary must be a list"],
  [
    [{ type: "meter" }],
    'Item 0 of the summary must be of type "text", "counter", "cards" or "map", not "meter"',
  ],
  [[map, { type: "counter", label: "Take", value: Number.NaN }], "Item 1 of the summary: its value"],
  [[{ ...map, terrain: { data: terrain } }], 'The map "Hall" needs a terrain\'s data'],
  [[{ ...map, routes: [{ label: "Ada", nodes: [0, 3] }] }], 'a node of "Ada" is 3'],
  [[{ ...map, pins: [{ at: -1, tone: "info", text: "Gem" }] }], 'the node of the pin "Gem" is -1'],
  [[{ ...map, pins: [{ at: 0, tone: "red", text: "Gem" }] }], 'not "red"'],
  [[{ type: "text", text: "x".repeat(500_000) }], "Use fewer or smaller maps"],
])("a summary at fault is named and left out, and the result stands (%#)", (summary, message) => {
  const faults: unknown[] = [];
  expect(withCheckedSummary(ending(summary), (fault) => faults.push(fault))).toEqual(won("miners"));
  expect(String(faults)).toContain(message);
});

test("a panel's map is checked too", () => {
  const panel = () => [{ ...map, routes: [{ label: "Ada", nodes: [9] }] }];
  expect(() => scenario(mine({ panel })).view()).toThrow('a node of "Ada" is 9');
});
