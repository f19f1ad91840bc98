import {
  alternating,
  ascii,
  defineCommand,
  definePrompt,
  events,
  initiative,
  live,
  on,
  together,
} from "takeback";
import { playOut } from "takeback/testing";
import { expect, test } from "vitest";
import { finish } from "../../shared/coroutine.ts";
import { REVEALED } from "../../shared/protocol/replay.ts";
import { Rerun, START } from "../../src/server/inspector/rerun.ts";
import { MatchSession, UNPLAYED } from "../../src/server/session/match-session.ts";
import { restore } from "../../src/server/session/restore.ts";
import { stored } from "../inspector/stored.ts";
import { pawn, RED, sandbox } from "../support/sandbox.ts";

const endTurnFor = (session, turn) =>
  session.apply({ type: "intent", seat: 0, intent: { id: "late:1", turn, action: { type: "endTurn" } } });

test("under initiative, an End turn that comes too late for one piece does not end the next one's", () => {
  const { session } = stored(
    sandbox({ turns: initiative(pawn, ({ at }) => -at), levels: { yard: ascii("@.@") } }),
  );
  const { turn } = session.match.turns.seats[0];
  session.apply({ type: "timeUp" });
  finish(session.catchUp());
  expect(endTurnFor(session, turn)).toMatchObject({ code: "wrong-turn" });
  expect(session.match.frame("blue", 0)).toMatchObject({ matchTurn: 1, order: { active: "pawn-2" } });
});

test("a seat's turns go on rising after a phase in real time", () => {
  const phases = { rush: { turns: live({ ticks: 2 }), next: "shop" }, shop: { turns: together() } };
  const { session, act } = stored(sandbox({ phases }));
  const numbers = [];
  const endTurn = () => {
    numbers.push(session.match.turns.seats[0].turn);
    act({ type: "endTurn" });
  };
  for (let count = 0; count < 3; count++) endTurn();
  while (session.match.turns.phase === "rush") session.tick();
  expect(endTurnFor(session, 4)).toMatchObject({ code: "wrong-turn" });
  for (let count = 0; count < 2; count++) endTurn();
  expect(numbers).toEqual([1, 2, 3, 5, 6]);
  expect(session.match.frame("blue", 0).matchTurn).toBe(4);
});

const chat = definePrompt({ text: "Well?", choices: ["yes", "no"], answered: () => undefined });

test.each([
  { asked: 0, deadlines: [60, 60, 60, 60, 60] },
  { asked: 1, deadlines: [60, 70, 80, 100, 100] },
])("a prompt to seat $asked neither gains time for seat 0 nor takes it", ({ asked, deadlines }) => {
  const talk = defineCommand({
    label: "Talk",
    cost: 0,
    execute: ({ world }) => world.ask(chat, { seat: asked }, {}),
  });
  const game = sandbox({
    turns: alternating(),
    prompts: { chat },
    commands: { talk },
    minPlayers: 2,
    levels: { yard: ascii(`@.R${RED}`) },
  });
  const begun = stored(game).session;
  const { record } = begun;
  const context = { game, level: record.level, onFault: expect.unreachable };
  let session = new MatchSession({ ...record, turnSeconds: 60 }, context, begun.toJSON());
  const seen = [];
  const after = (seconds, seat, ...actions) => {
    for (const action of actions) expect(session.apply({ type: "bot", seat, action }).ok).toBe(true);
    finish(session.catchUp());
    session.apply(session.deadlineFrom(seconds * 1000));
    session = new MatchSession(session.record, context, JSON.parse(JSON.stringify(session)));
    seen.push(session.deadline / 1000);
  };
  after(0, 0);
  for (const [prompt, start] of [
    [1, 10],
    [2, 40],
  ]) {
    after(start, 0, { type: "queue", command: { type: "talk", actor: "pawn-1" } }, { type: "commit" });
    after(start + 20, asked, { type: "answer", prompt, value: "yes" });
  }
  expect(seen).toEqual(deadlines);
});

test("a prompt whose default asks again is cut off", () => {
  const shop = definePrompt({
    text: "Anything else?",
    choices: ["browse", "leave"],
    answered: (world, answer) => answer === "browse" && world.ask(shop, { seat: 0 }, {}),
  });
  const game = sandbox({ prompts: { shop }, setup: (world) => world.ask(shop, { seat: 0 }, {}) });
  expect(() => playOut(game, { maxTurns: 2 })).toThrow('cut off at "shop"');
});

test.each([live(), together()])(
  "under $name, a journal goes on past a prompt that changed rules have added",
  (turns) => {
    const askingAt = (node, version) =>
      sandbox({
        turns,
        version,
        prompts: { chat },
        handlers: [on(events.moved, (world, { actor, to }) => to === node && world.ask(chat, actor, {}))],
      });
    const { session, entries, act } = stored(askingAt(99, 1));
    for (const to of [1, 2, 3]) {
      act({ type: "queue", command: { type: "move", actor: "pawn-1", to } });
      act({ type: "endTurn" });
      for (let count = 0; turns.realTime && count < 4; count++) entries.push({ type: "tick" });
      for (let count = 0; turns.realTime && count < 4; count++) session.tick();
    }
    const { record } = session;
    const rerun = new Rerun({ game: askingAt(1, 1), record, entries }, START);
    while (!rerun.isFinished) rerun.step();
    const loaded = finish(restore({ record, entries }, askingAt(1, 2), expect.unreachable));
    for (const { match } of [rerun.session, loaded.session])
      expect([match.turns.answers, match.world.all(pawn)[0].at]).toEqual([1, 3]);
  },
);

test("the replay that reveals all has the scoreboard's counters", () => {
  const widgets = [{ type: "counter", label: "Score", value: 3 }];
  const game = sandbox({ scoreboard: () => widgets });
  const { session, entries } = stored(game);
  const recorded = new MatchSession(
    session.record,
    { game, level: session.record.level, onFault: expect.unreachable },
    UNPLAYED,
  );
  for (const entry of entries) recorded.apply(entry);
  expect(recorded.recorder.ticksOf(REVEALED)[0].change.widgets).toEqual(widgets);
});
