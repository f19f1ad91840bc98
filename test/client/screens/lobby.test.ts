import { expect, test } from "vitest";
import { describeTerms } from "../../../src/client/screens/common/describe-terms.ts";
import { describeTime } from "../../../src/client/screens/match/describe.ts";
import { captionsOf, readingMs } from "../../../src/client/screens/replay/captions.ts";
import { describeDuration } from "../../../src/client/screens/widgets/duration.ts";

test.each([
  [0.05, "1 second"],
  [60, "1 minute"],
  [90, "1 minute 30 seconds"],
  [7200, "2 hours"],
  [86_400, "1 day"],
  [86_460, "1 day"],
  [216_000, "2 days 12 hours"],
])("%s seconds read as %s", (seconds, words) => {
  expect(describeDuration(seconds)).toBe(words);
});

test("a long time left has its units", () => {
  expect([86_399_000, 3_600_000, 3_599_000].map(describeTime)).toEqual(["23 h 59 min", "1 h", "59:59"]);
});

test("the terms name the policy, and say how long a turn and a stand-in's wait are", () => {
  const setup = { game: "duel", level: "lane", policy: "together", turnSeconds: 86_400, standInSeconds: 120 };
  expect(describeTerms(setup)).toEqual([
    "Lane",
    "Turns: together",
    "1 day a turn",
    "Miss 3 turns in a row and a bot stands in",
    "A bot stands in after 2 minutes",
    "By invite",
  ]);
});

test("a tick's captions are all that it told in words, and name the sides that alone were told", () => {
  const notices = [{ text: "Hit!" }, { text: " " }, { text: "Hit!" }, { text: "A noise.", sides: ["red"] }];
  expect(captionsOf({ notices })).toEqual(["Hit!", "Red: A noise."]);
});

test("a replay waits for the captions that the next turn would wipe, and for no others", () => {
  const told = { notices: [{ text: "Captured!" }] };
  const waits = [readingMs([told, told], 1), readingMs([told, {}], 2), readingMs([{}, told], 2)];
  expect(waits.map((ms) => ms >= 1000)).toEqual([false, false, true]);
});
