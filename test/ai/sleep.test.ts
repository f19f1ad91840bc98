import {
  action,
  anything,
  condition,
  cooldown,
  defineBrain,
  defineKind,
  defineTask,
  eventDriven,
  priority,
  sight,
} from "takeback";
import { crate, move, wait } from "takeback/kit";
import { describe, expect, test } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import { contextOf } from "../support/headless.ts";
import { sandbox } from "../support/sandbox.ts";

/** A match in which T has this brain. It is no scenario, as those trace each tick and so keep brains awake. */
function untraced(brain, map = "T#@", { points = 12, onFault = undefined } = {}) {
  const thinker = defineKind("thinker", {
    symbol: "T",
    points,
    brain: "act" in brain ? brain : defineBrain({ senses: [], ...brain }),
  });
  const context = contextOf(sandbox({ kinds: [thinker, crate] }), map);
  return Match.start({ ...context, onFault: onFault ?? context.onFault }, "1", 1);
}

const walk = (match, to) => match.apply(0, { type: "queue", command: { type: "move", actor: "pawn-1", to } });

function ticks(match, count, before = () => undefined) {
  match.timeUp();
  for (let tick = 0; tick < count; tick++) {
    before(tick);
    match.tick();
  }
}

/** A task, and a way to run some ticks and learn in which of them it was asked. */
function counted(update = () => "running") {
  const asked = [];
  let now = 0;
  const task = action("counted", (agent) => {
    asked.push(now);
    return update(agent);
  });
  const run = (match, count) => {
    ticks(match, count, (tick) => {
      now = tick;
    });
    return asked;
  };
  return { task, run };
}

describe("a brain sleeps", () => {
  test("never, while a task runs that does not say what it waits for", () => {
    const { task, run } = counted();
    expect(run(untraced({ run: task }), 5)).toEqual([0, 1, 2, 3, 4]);
  });

  test("never, while such a condition is asked", () => {
    const { task, run } = counted();
    expect(run(untraced({ run: priority(() => false, eventDriven(task)) }), 4)).toEqual([0, 1, 2, 3]);
  });

  test("never, inside an author's own brain", () => {
    const { task, run } = counted();
    const stock = defineBrain({ senses: [], run: eventDriven(task) });
    expect(run(untraced({ ...stock }), 4)).toEqual([0, 1, 2, 3]);
  });

  test("once an event-driven task has changed nothing, until the next turn", () => {
    const { task, run } = counted();
    const play = untraced({ run: eventDriven(task) });
    expect(run(play, 12)).toEqual([0]);
    expect(run(play, 12)).toEqual([0, 0]);
  });

  test("until a time that it asked about", () => {
    const { task, run } = counted((agent) => (agent.hasReached(4) ? "success" : "running"));
    expect(run(untraced({ run: eventDriven(task) }), 9)).toEqual([0, 4]);
  });

  test("not at all, if it reads the time", () => {
    const { task, run } = counted((agent) => (agent.time < 0 ? "success" : "running"));
    expect(run(untraced({ run: eventDriven(task) }), 4)).toEqual([0, 1, 2, 3]);
  });

  test("until a cooldown is over", () => {
    const { task, run } = counted(() => "success");
    expect(run(untraced({ run: cooldown(5, eventDriven(task)) }), 12)).toEqual([0, 5, 10]);
  });

  test("until it has fresh points", () => {
    const { task, run } = counted((agent) => agent.act(wait, {}));
    const play = untraced({ run: eventDriven(task) }, "T#@", { points: 2 });
    // The third call finds that it must wait, and the fourth that nothing has changed.
    expect(run(play, 12)).toEqual([0, 1, 2, 3]);
    expect(run(play, 1)).toEqual([0, 1, 2, 3, 0]);
  });

  test("until the step that it waits with is barred, though it cannot see by what", () => {
    const results = [];
    const step = action("step", (agent) => results[results.push(agent.act(move, { to: 1 })) - 1]);
    const play = untraced({ run: eventDriven(step) }, "T.#@", { points: 0 });
    ticks(play, 5);
    play.intervene((world) => world.spawn(crate, 1));
    play.tick();
    expect(results).toEqual(["running", "running", "failure"]);
  });

  test("until it perceives a change, and through one that it does not", () => {
    const { task, run } = counted();
    const play = untraced({ senses: [sight({ range: 2 })], run: eventDriven(task) }, "T.....@");
    walk(play, 2);
    expect(run(play, 5)).toEqual([0, 4]);
  });

  test("not while it reads how a memory fades", () => {
    const fading = eventDriven(
      condition("has all but forgotten", (agent) =>
        agent.recall(anything).some(({ awareness }) => awareness < 0.8),
      ),
    );
    const { task, run } = counted();
    const play = untraced(
      { senses: [sight({ range: 1 })], run: priority(fading, eventDriven(task)) },
      "T@..",
    );
    walk(play, 3);
    expect(run(play, 12)).toEqual([0, 1, 2, 3, 4]);
  });
});

test("a throw leaves no trace in a task's progress", () => {
  const seen = [];
  const counter = defineTask({
    name: "counter",
    start: () => ({ nested: { count: 0 } }),
    update(agent, { nested }) {
      seen.push(nested.count++);
      if (agent.time === 2) throw new Error("boom");
      return "running";
    },
  });
  const faults = [];
  ticks(untraced({ run: counter }, "T#@", { onFault: ({ message }) => faults.push(message) }), 5);
  expect([seen, faults]).toEqual([[0, 1, 2, 2, 3], ["boom"]]);
});

test("a copy of an agent or of a mind has the time", () => {
  const times = [];
  const note = (mind) => {
    times.push({ ...mind }.time);
    return "running";
  };
  const stock = defineBrain({ senses: [], run: action("note", note) });
  for (const brain of [stock, { ...stock, act: note }]) ticks(untraced(brain), 3);
  expect(times).toEqual([0, 1, 2, 0, 1, 2]);
});
