import { setImmediate } from "node:timers/promises";
import { ascii, defineCommand, defineKind, field, live, refuse, sight, target } from "takeback";
import { expect, onTestFinished, test, vi } from "vitest";
import { CommandBuilder } from "../../../src/client/input/commands/command-builder.ts";
import { sceneOf } from "../../../src/client/input/commands/scene.ts";
import { pair, running, statusOf, waiting } from "../../support/running.ts";
import { coin, pawn, sandbox } from "../../support/sandbox.ts";

const YARD = `
@..+.$.
@......
@......`;
const DOOR = 3;

/** Ada plans for the first and the third pawn, and Bo for the second. */
async function planning(changes = {}) {
  const { server, restart } = await running([sandbox({ levels: { yard: ascii(YARD) }, ...changes })]);
  const { ada, bo } = await pair(server);
  const questions: string[] = [];
  const answers: Promise<unknown>[] = [];
  for (const method of ["usable", "offers", "candidates", "preview", "whyNot"]) {
    const ask = ada[method].bind(ada);
    vi.spyOn(ada, method).mockImplementation((subject, detail) => {
      questions.push([method, subject.type ?? subject, detail].filter(Boolean).join(" "));
      answers.push(ask(subject, detail));
      return answers.at(-1);
    });
  }
  /** The questions since the last call, once no more follow. */
  async function asked() {
    do {
      await Promise.all([...answers.splice(0), ada.rematchInvite()]);
      await setImmediate();
    } while (answers.length > 0);
    return questions.splice(0);
  }
  const refusals: string[] = [];
  const feedback = { did() {}, refused: (message) => refusals.push(message) };
  const builder = new CommandBuilder(ada, feedback);
  onTestFinished(builder.start());
  const opening = await asked();
  const choose = (type) => builder.choose(ada.game.commands.find((info) => info.type === type));
  const scene = () => sceneOf(builder.situation, builder.state);
  return { ada, bo, builder, asked, opening, choose, scene, restart, refusals };
}

test("one cheap question lights the cells and the buttons", async () => {
  const { ada, builder, opening, scene } = await planning();
  const options = await ada.options("pawn-1");
  expect(opening).toEqual(["usable pawn-1"]);
  expect(scene().reach).toEqual([...options.flatMap(({ to }) => to ?? []), 0]);
  expect(builder.state.usable).toEqual([...new Set(options.map(({ type }) => type))]);
});

test("nothing is asked again for chat, a teammate's end of turn or his leaving", async () => {
  const { ada, bo, builder, asked } = await planning();
  builder.point(1);
  await asked();
  await bo.say("Ready.");
  await bo.endTurn();
  await bo.close();
  await ada.until(({ seats }) => !seats[1].connected);
  expect(await asked()).toEqual([]);
});

test("a queued command is followed by one question, and a teammate's by the preview too", async () => {
  const { bo, builder, asked } = await planning();
  await builder.pick(1);
  expect(await asked()).toEqual(["usable pawn-1"]);
  builder.point(2);
  await asked();
  await bo.queue(waiting(bo));
  expect(await asked()).toEqual(["usable pawn-1", "preview move"]);
});

test("a new turn and a new connection each bring one question", async () => {
  const { ada, bo, asked, restart } = await planning();
  await Promise.all([ada.endTurn(), bo.endTurn()]);
  await ada.until(({ turn, phase }) => turn === 2 && phase === "plan");
  expect(await asked()).toEqual(["usable pawn-1"]);
  await restart({}, () => statusOf(ada, "reconnecting"));
  await statusOf(ada, "connected");
  expect(await asked()).toEqual(["usable pawn-1"]);
});

test("a preview is asked for once", async () => {
  const { builder, asked } = await planning();
  const counts = [];
  for (const node of [1, 2, 1]) {
    builder.point(node);
    counts.push((await asked()).length);
  }
  expect([counts, builder.state.candidate?.aim.command.to]).toEqual([[1, 1, 0], 1]);
});

test("a thing is asked about when it is pointed at, and not again for its menu", async () => {
  const { builder, asked } = await planning();
  builder.point(DOOR);
  expect(await asked()).toEqual(["usable pawn-1 door-1", "preview open"]);
  await builder.pick(DOOR);
  expect(await asked()).toEqual(["preview move"]);
  expect(builder.state.menu?.offers.map(({ aim }) => aim.info.type)).toEqual(["open"]);
});

test("a menu that is opened before the last click is answered knows of that click", async () => {
  const { builder, asked } = await planning();
  await builder.pick(DOOR);
  await asked();
  await Promise.all([builder.pick(DOOR), builder.pick(DOOR)]);
  expect(builder.state.menu?.offers.map(({ aim }) => aim.info.type)).toEqual(["close", "move"]);
});

test("a command's targets are asked for when it is picked, but not the walk's", async () => {
  const { asked, choose, scene } = await planning();
  choose("open");
  expect([await asked(), scene().targets]).toEqual([["offers pawn-1 open"], [DOOR]]);
  choose("move");
  expect(await asked()).toEqual([]);
});

test("gestures that outrun the answers keep their order", async () => {
  const { ada, builder, choose } = await planning();
  void builder.pick(14);
  void builder.pick(15);
  choose("open");
  void builder.pick(DOOR);
  await builder.inOrder(() => ada.queue({ type: "wait", actor: "pawn-3" }));
  expect(ada.view.plan.map(({ type, actor }) => `${actor} ${type}`)).toEqual([
    "pawn-3 move",
    "pawn-3 open",
    "pawn-3 wait",
  ]);
});

test("cancelling gives up a click that waits for its answer", async () => {
  const { ada, builder, asked, choose } = await planning();
  choose("open");
  void builder.pick(DOOR);
  builder.cancel();
  await asked();
  expect(ada.view.plan).toEqual([]);
});

test("in real time there is at most one question for each tick, and the cells stay lit", async () => {
  const { ada, builder, asked, scene } = await planning({ turns: live({ tickMs: 20, ticks: 2 }) });
  const lit: number[] = [];
  builder.subscribe(() => lit.push(scene().reach.length));
  const { tick } = ada.view;
  await ada.until((view) => view.tick >= tick + 5);
  const questions = await asked();
  expect(questions.length).toBeGreaterThan(0);
  expect(questions.length).toBeLessThanOrEqual(ada.view.tick - tick + 1);
  expect(lit).not.toContain(0);
});

test("a click on the cell that a teammate plans to leave moves there, and one on his ghost selects him", async () => {
  const { ada, builder, asked } = await planning();
  await ada.queue({ type: "move", actor: "pawn-3", to: 16 });
  await builder.pick(14);
  await asked();
  expect(ada.view.plan.at(-1)).toEqual({ type: "move", actor: "pawn-1", to: 14 });
  await builder.pick(16);
  await asked();
  expect(builder.state.actor).toBe("pawn-3");
});

test("a thing that cannot be used gives its command's reason, under the pointer and on a click", async () => {
  const { ada, builder, asked, refusals } = await planning();
  for (let point = 0; point < 6; point++) await ada.queue({ type: "wait", actor: "pawn-1" });
  builder.point(DOOR);
  await asked();
  const reason = "Open: Pawn 1 has too few points left.";
  expect(builder.state.candidate).toMatchObject({
    aim: { info: { type: "open" } },
    answer: { message: reason },
  });
  await builder.pick(DOOR);
  expect([refusals, ada.view.plan.length]).toEqual([[reason], 6]);
});

test("where a walk to such a thing is possible, it is offered beside the reason, and not queued", async () => {
  const take = defineCommand({
    label: "Take",
    cost: 1,
    input: { item: target.entity(coin) },
    check: () => refuse("full", "No room."),
    execute() {},
  });
  const { ada, builder } = await planning({ levels: { yard: ascii("@.$\n@..\n@..") }, commands: { take } });
  await builder.pick(2);
  expect(builder.state.menu).toMatchObject({
    why: "Take: No room.",
    offers: [{ aim: { info: { type: "move" } } }],
  });
  expect(ada.view.plan).toEqual([]);
});

test("a command without a target says why", async () => {
  const { builder, asked, choose } = await planning();
  choose("close");
  await asked();
  expect(builder.state.listing?.why).toBe("Door is closed already.");
});

test("an actor who can no longer act is not selected when the next turn begins, unless he is picked", async () => {
  const sleeper = defineKind("sleeper", {
    symbol: "Z",
    player: true,
    side: "blue",
    senses: [sight({ range: 4 })],
    fields: { asleep: field.own(false) },
    canAct: ({ asleep }) => !asleep,
  });
  const sleep = defineCommand({
    label: "Sleep",
    cost: 1,
    by: sleeper,
    execute: ({ actor }) => void Object.assign(actor, { asleep: true }),
  });
  const { ada, bo, builder, asked } = await planning({
    kinds: [sleeper],
    commands: { sleep },
    levels: { yard: ascii("ZZZ") },
  });
  await ada.queue({ type: "sleep", actor: "sleeper-1" });
  expect(builder.state.actor).toBe("sleeper-1");
  await Promise.all([ada.endTurn(), bo.endTurn()]);
  await ada.until(({ turn, phase }) => turn === 2 && phase === "plan");
  await asked();
  expect(builder.state.actor).toBe("sleeper-3");
  builder.select("sleeper-1");
  await bo.queue(waiting(bo));
  await asked();
  expect(builder.state.actor).toBe("sleeper-1");
});

test("a command that has been begun stays in the view as under way, with its route on the ghost", async () => {
  const { ada } = await planning({ turns: live({ tickMs: 100, ticks: 2 }) });
  const command = { type: "move", actor: "pawn-3", to: 20 };
  await ada.queue(command);
  const begun = ada.until(({ underWay }) => underWay !== undefined);
  await ada.endTurn();
  const { underWay, plan, ghosts } = await begun;
  expect([underWay, plan]).toEqual([[{ id: 1, seat: 0, command }], []]);
  expect(ghosts.find(({ id }) => id === "pawn-3")?.marks).toMatchObject([{ type: "path" }]);
  await ada.until((view) => view.underWay === undefined);
});

test("a walk onto a thing that no command takes is not overtaken by the next click, or by End turn", async () => {
  const rug = defineKind("rug", { symbol: "r" });
  const { ada, builder } = await planning({ kinds: [rug], levels: { yard: ascii("@.rr.\n@....\n@....") } });
  for (const node of [2, 1, 3]) void builder.pick(node);
  await builder.inOrder(() => ada.endTurn());
  expect(ada.view.plan.map(({ to }) => to)).toEqual([2, 1, 3]);
});

test("an enemy whom the plan leaves elsewhere is meant by his own figure too, and his cell can still be walked to", async () => {
  const { ada, builder, asked, choose, scene } = await planning({
    commands: {
      shove: defineCommand({
        label: "Shove",
        cost: 1,
        input: { victim: target.entity(pawn.where(({ side }) => side === "red")) },
        execute(_, { victim }) {
          victim.at += 1;
        },
      }),
    },
    levels: { yard: ascii("@.R...\n@.....\n@.....\nR = pawn side=red") },
  });
  const [body, ghost] = [2, 3];
  const victim = ada.view.entities.find(({ at }) => at === body).id;
  await ada.queue({ type: "shove", actor: "pawn-1", victim });
  await builder.pick(body, true);
  expect(builder.state.menu?.offers.map(({ aim }) => aim.info.type)).toEqual(["shoot", "shove", "move"]);

  choose("shove");
  await asked();
  expect(scene().targets).toEqual([ghost, body]);
  await builder.pick(body);
  await asked();
  expect(ada.view.plan).toEqual(Array(2).fill({ type: "shove", actor: "pawn-1", victim }));
});
