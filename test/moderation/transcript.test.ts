import fc from "fast-check";
import { ascii } from "takeback";
import { expect, test } from "vitest";
import { recordFor } from "../../src/server/lobby/match-record.ts";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";
import { Transcript } from "../../src/server/moderation/transcript.ts";
import { MatchSession, UNPLAYED } from "../../src/server/session/match-session.ts";
import { sandbox } from "../support/sandbox.ts";

const game = sandbox({ levels: { yard: ascii("@@@@@") } });
const served = new Map([[game.name, servedGameOf(game, {})]]);

const seat = fc.nat(4);
const intent = (action: fc.Arbitrary<object>, by: fc.Arbitrary<number>) =>
  fc.record({
    type: fc.constant("intent"),
    seat: by,
    intent: fc.record({ id: fc.constant("a:1"), turn: fc.constant(1), action }),
  });
const entries = fc.array(
  fc.oneof(
    { weight: 4, arbitrary: fc.constant({ type: "join" }) },
    { weight: 4, arbitrary: intent(fc.constant({ type: "say", to: "all", text: "hi" }), seat) },
    fc.record({ type: fc.constantFrom("leave", "kick"), seat }),
    intent(fc.record({ type: fc.constant("kick"), seat }), fc.constant(0)),
    intent(fc.record({ type: fc.constantFrom("addBot", "addBot", "start") }), fc.constant(0)),
  ),
  { maxLength: 30, size: "max" },
);

test("a transcript puts each line in the mouth that the room did, however the seats have moved", () => {
  let moved = 0;
  fc.assert(
    fc.property(entries, fc.nat(2), fc.boolean(), (tried, bots, startsWhenFull) => {
      const record = recordFor(
        { game: game.name, name: "Host", players: 4, bots, startsWhenFull },
        served,
        "seed",
      );
      const session = new MatchSession(
        record,
        { game, level: record.level, onFault: expect.unreachable },
        UNPLAYED,
      );
      const transcript = new Transcript(record);
      for (const [index, each] of [{ type: "join" }, ...tried].entries()) {
        const entry = each.type === "join" ? { ...each, name: `P${index}`, ticketHash: `t${index}` } : each;
        const isSeated = entry.type === "join" || session.roster.all[entry.seat]?.ticketHash;
        if (isSeated && session.apply(entry).ok) transcript.add(entry);
      }
      const heard = session.chat.heardBy(session.audiences[0]);
      expect(transcript.lines.map(({ by }) => by.name)).toEqual(heard.map(({ name }) => name));
      expect(transcript.hasStarted).toBe(session.match !== undefined);
      moved += transcript.lines.filter(({ entry }, index) => entry.seat !== heard[index].seat).length;
    }),
    { seed: 23, numRuns: 300 },
  );
  expect(moved).toBeGreaterThan(10);
});
