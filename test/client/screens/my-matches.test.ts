import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { missedIn } from "../../../src/client/screens/away/missed.ts";
import { describeStanding, inListOrder } from "../../../src/client/screens/home/describe-seat.ts";
import { findSeats } from "../../../src/client/screens/lobby/my-seats.ts";
import {
  forgetSeat,
  heldSeats,
  ownTicket,
  saveSeat,
} from "../../../src/client/screens/storage/seat-storage.ts";

/** As in a browser, its items are its own properties. */
class FakeStorage {
  getItem(key: string) {
    return this[key] ?? null;
  }
  setItem(key: string, value: string) {
    this[key] = value;
  }
  removeItem(key: string) {
    delete this[key];
  }
}

beforeEach(() => {
  const areas = { localStorage: new FakeStorage(), sessionStorage: new FakeStorage() };
  vi.stubGlobal("window", areas).stubGlobal("localStorage", areas.localStorage);
});
afterEach(() => vi.unstubAllGlobals());

const BO = { name: "Bo", side: "red", isBot: false, isAwaited: false };
const MATCH = {
  stage: "playing",
  side: "blue",
  turn: 2,
  yourMove: false,
  deadline: null,
  outcome: null,
  others: [BO],
};

test("a browser keeps each of its seats in a match until that very seat is given up", () => {
  for (const name of ["Ada", "Bo", "Cy", "Bo"])
    saveSeat({ invite: "a", ticket: `of ${name}`, name, title: "Duel" });
  expect([ownTicket("a"), heldSeats().length]).toEqual(["of Bo", 3]);
  forgetSeat("a", "of Bo");
  expect(heldSeats().map(({ name }) => name)).toEqual(["Cy", "Ada"]);
});

test.each(["{", "7", '[null, 7, {"ticket": 1}]'])("stored seats that read %s are none", (text) => {
  Object.assign(localStorage, { "takeback.held": text, "takeback.matches": text });
  expect(heldSeats()).toEqual([]);
});

test("of the release's tickets, only those that the profile cannot do without are kept", async () => {
  Object.assign(localStorage, {
    "takeback.matches": JSON.stringify([{ invite: "a", title: "Duel", standing: "Turn 1" }]),
    "takeback.ticket.a": "own",
    "takeback.later-seats.a": JSON.stringify([{ ticket: "claimed", name: "Bo" }]),
    ...Object.fromEntries(Array.from({ length: 70 }, (_, at) => [`takeback.ticket.${at}`, `gone ${at}`])),
    "takeback.ticket.b": "unlisted",
  });
  const standingOf = (ticket: string) => (ticket === "claimed" ? MATCH : ticket.split(" ")[0]);
  const server = { mine: async ({ tickets }) => ({ now: 0, matches: [], tickets: tickets.map(standingOf) }) };
  expect((await findSeats(server)).seats).toEqual([
    { invite: "a", match: MATCH, held: { invite: "a", ticket: "claimed", name: "Bo", title: "Duel" } },
    { invite: "b", match: undefined, held: { invite: "b", ticket: "unlisted", name: "", title: "" } },
  ]);
  expect(Object.keys(localStorage).sort()).toEqual(["takeback.held", "takeback.profile"]);
});

test("moves that someone waits for come first, and a hidden seat comes back with its next move", () => {
  const seats = Object.entries({
    over: { match: { ...MATCH, stage: "over" } },
    solo: { match: { ...MATCH, yourMove: true, others: [] } },
    late: { match: { ...MATCH, yourMove: true, deadline: 9 } },
    hidden: { match: { ...MATCH, yourMove: true }, held: { hiddenIn: 2 } },
    back: { match: { ...MATCH, yourMove: true }, held: { hiddenIn: 1 } },
    soon: { match: { ...MATCH, yourMove: true, deadline: 5 }, held: {} },
  }).map(([invite, seat]) => ({ invite, ...seat }));
  expect(inListOrder(seats).map(({ invite }) => invite)).toEqual(["soon", "late", "back", "solo", "over"]);
});

test.each([
  [{ others: [{ ...BO, isAwaited: true }] }, "Waiting for Bo"],
  [{ stage: "lobby", yourMove: true }, "Ready to start"],
  [{ stoodIn: true }, "A bot plays for you"],
  [{ isOut: true, forfeited: true }, "Forfeited"],
  [{ outcome: { winners: ["red"] } }, "Defeat"],
  [{ outcome: { winners: [] } }, "Nobody won"],
])("%j reads as %s", (changes, words) => {
  expect(describeStanding({ ...MATCH, ...changes })).toBe(words);
});

test("a player has missed what came after the later of the server's mark and this browser's", () => {
  const log = Array.from({ length: 9 }, (_, at) => ({ id: at + 1, turn: at + 1, text: `News ${at + 1}` }));
  const away = { since: { turn: 1, tick: 1, notice: 1 }, stoodIn: false };
  const missed = (here) => missedIn({ tick: 20, log }, away, here);
  expect(missed(undefined)).toMatchObject({ firstTurn: 1, isCut: true, lines: { length: 6 } });
  expect(missed({ turn: 8, tick: 15, notice: 8 })).toMatchObject({
    isCut: false,
    lines: [{ text: "News 9" }],
  });
  expect(missed({ turn: 9, tick: 20, notice: 9 })).toBeUndefined();
});
