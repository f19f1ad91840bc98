import { pino } from "pino";
import { expect, test, vi } from "vitest";
import { CLOSE } from "../../shared/protocol/socket.ts";
import { CpuAccount } from "../../src/server/scheduling/cpu-account.ts";
import { JournaledSession } from "../../src/server/session/journaled-session.ts";
import { MatchClock } from "../../src/server/session/match-clock.ts";
import { CLOSED, MatchRunner } from "../../src/server/session/match-runner.ts";
import { stored } from "../inspector/stored.ts";
import { sandbox } from "../support/sandbox.ts";
import { unwatchedThread } from "../support/thread.ts";

const intent = (id: string, action: object) => ({ id, turn: 1, action });
const ADA = { ticketHash: "hash", address: "here" };
const SAID = intent("tab:1", { type: "say", to: "all", text: "Hello" });

/** A host that has confirmed one intent. Its lease ends unannounced, as for a process whose timers have yet to fire. */
async function claimed() {
  const game = sandbox();
  const { session, journal: reader } = stored(game);
  const claim = { epoch: 1, isHeld: vi.fn(() => true), release: vi.fn() };
  const journal = { write: vi.fn(async () => "stored"), moderation: { sanctionsOn: async () => [] } };
  const account = CpuAccount.ofMatch(unwatchedThread(), session.record.id, ADA.address);
  const options = { journal, account, claim, onFault: vi.fn(), maxEntries: 100, metrics: undefined };
  const runner = new MatchRunner(
    await JournaledSession.open(await reader.load(session.record.id), game, options),
    { account, clock: new MatchClock(Date.now()), log: pino({ level: "silent" }) },
  );
  const connections = {
    anyoneConnected: true,
    spectators: 0,
    isConnected: () => true,
    wantsPause: () => false,
    publish: vi.fn(),
    closeAll: vi.fn(),
  };
  runner.attach(connections);
  expect(await runner.submit(ADA, SAID)).toEqual({ ok: true });
  connections.publish.mockClear();
  return { runner, journal, connections, lapse: () => claim.isHeld.mockReturnValue(false) };
}

test.each([
  ["a receipt", (runner) => runner.submit(ADA, SAID)],
  ["a refusal", (runner) => runner.submit(ADA, intent("tab:2", { type: "undo" }))],
  ["an answer to a question", (runner) => runner.readMatch(ADA, () => ({ ok: true }))],
  ["a seat", (runner) => runner.resume(ADA, 0)],
])("without its lease a runner gives out nothing from memory, not even %s", async (_, readMatch) => {
  const { runner, connections, lapse } = await claimed();
  lapse();
  expect(await readMatch(runner)).toBe(CLOSED);
  expect([connections.publish.mock.calls, connections.closeAll.mock.calls]).toEqual([
    [],
    [[CLOSE.reconnect]],
  ]);
});

test("a write whose result comes after the lease has run out is left for the next owner to confirm", async () => {
  const { runner, journal, connections, lapse } = await claimed();
  journal.write.mockImplementation(async () => {
    lapse();
    return "stored";
  });
  expect(await runner.submit(ADA, { ...SAID, id: "tab:2" })).toBe(CLOSED);
  expect(connections.publish).not.toHaveBeenCalled();
});
