import {
  action,
  cooldown,
  defineBrain,
  defineKind,
  defineTask,
  entityVariable,
  hasLead,
  hearing,
  invert,
  machine,
  parallel,
  param,
  priority,
  repeat,
  retry,
  selector,
  sequence,
  sight,
  timeout,
  variable,
  weightedRandom,
  when,
} from "takeback";
import { goTo, moveTowards, pause, withinSight } from "takeback/kit";
import { beforeEach, expect, test } from "vitest";
import { thinking, ticks } from "../support/thinking.ts";

const STATUS = { s: "success", f: "failure", r: "running" };
let log = [];
beforeEach(() => {
  log = [];
});

/** A task whose updates come out as the letters say, from the first on each run. */
const task = (name, script) =>
  defineTask({
    name,
    start: () => ({ updates: 0 }),
    update(_, progress) {
      log.push(name);
      return STATUS[script[Math.min(progress.updates++, script.length - 1)]];
    },
    abort: () => log.push(`-${name}`),
  });

/** What ran on each tick, and how the tree came out. */
function transcript(run, count) {
  const play = ticks(thinking({ run }), 0);
  return Array.from({ length: count }, () => {
    log = [];
    const { status } = play
      .tick()
      .decisions("T")
      .flatMap(({ tasks }) => tasks)
      .at(-1);
    return `${log.join(" ")}:${status[0]}`;
  });
}

const fromTick = (tick) => (agent) => agent.time >= tick;

test.each([
  [
    "a sequence resumes where it was",
    sequence(task("a", "s"), task("b", "rs"), task("c", "f")),
    ["a b:r", "b c:f", "a b:r"],
  ],
  [
    "a selector does not look back",
    selector(when(fromTick(1), task("a", "s")), task("b", "rrs")),
    ["b:r", "b:r", "b:s", "a:s"],
  ],
  [
    "a priority selector interrupts",
    priority(when(fromTick(2), task("a", "rs")), task("b", "r")),
    ["b:r", "b:r", "a -b:r", "a:s"],
  ],
  [
    "an action stops when its condition turns false",
    when((agent) => agent.time < 2, task("a", "r")),
    ["a:r", "a:r", "-a:f", ":f"],
  ],
  ["parallel needs all", parallel("all", task("a", "s"), task("b", "rs")), ["a b:r", "b:s", "a b:r"]],
  [
    "parallel fails with the first failure",
    parallel("all", task("a", "r"), task("b", "rf")),
    ["a b:r", "a b -a:f"],
  ],
  [
    "parallel needs any",
    parallel("any", task("a", "f"), task("b", "rs"), task("c", "r")),
    ["a b c:r", "b -c:s"],
  ],
  ["invert", invert(task("a", "rf")), ["a:r", "a:s"]],
  ["repeat", repeat(2, task("a", "rs")), ["a:r", "a:r", "a:r", "a:s", "a:r"]],
  ["retry", retry(3, task("a", "f")), ["a:r", "a:r", "a:f"]],
  ["cooldown", cooldown(3, task("a", "s")), ["a:s", ":f", ":f", "a:s"]],
  ["timeout", timeout(2, task("a", "r")), ["a:r", "a -a:f", "a:r"]],
  ["a condition is a task", sequence(fromTick(1), task("a", "s")), [":f", "a:s"]],
  [
    "a tree runs a machine, to its final state",
    sequence(
      machine({
        initial: "x",
        states: { x: { run: task("a", "s"), next: "y" }, y: { run: task("b", "rs"), final: true } },
      }),
      task("c", "s"),
    ),
    ["a:r", "b:r", "b c:s", "a:r"],
  ],
])("%s", (_, run, expected) => {
  expect(transcript(run, expected.length)).toEqual(expected);
});

test("a task is woken once, and each run starts, updates and then ends or is aborted", () => {
  const hooks = Object.fromEntries(
    ["awake", "start", "end", "abort"].map((hook) => [hook, () => void log.push(hook)]),
  );
  const update = ({ time }) => {
    log.push("update");
    return time === 1 ? "success" : "running";
  };
  ticks(thinking({ run: when(({ time }) => time < 3, defineTask({ name: "a", update, ...hooks })) }), 5);
  expect(log).toEqual(["awake", "start", "update", "update", "end", "start", "update", "abort"]);
});

test("a weighted choice follows its weights and the seed", () => {
  const draws = (seed) => {
    log = [];
    thinking(
      { run: weightedRandom([3, task("a", "s")], [0, task("never", "s")], [1, task("b", "s")]) },
      "T#@",
      { seed },
    ).endTurn(30);
    return log;
  };
  const first = draws(1);
  expect(new Set(first)).toEqual(new Set(["a", "b"]));
  expect(first.filter((name) => name === "a").length / first.length).toBeCloseTo(0.75, 1);
  expect(draws(1)).toEqual(first);
  expect(draws(2)).not.toEqual(first);
});

test("tasks and states share a blackboard, and each actor has its own", () => {
  const count = variable("count", 0);
  const tally = action("tally", (agent) => {
    agent.set(count, agent.get(count) + agent.body.at + 1);
    return "running";
  });
  const states = {
    counting: { run: tally, exits: { done: (agent) => agent.get(count) >= 4 } },
    done: { emote: "!", run: pause() },
  };
  const play = ticks(thinking({ initial: "counting", states }, "TU#@\nU = thinker"), 2);
  expect([play.the("T").emote, play.the("U").emote]).toEqual([null, "!"]);
});

test("withinSight writes what it finds in its angle to the blackboard, and moveTowards reads it", () => {
  const prey = entityVariable("prey");
  const run = sequence(withinSight({ tag: "food", coneDegrees: 90, into: prey }), moveTowards(prey));
  const apple = defineKind("apple", { symbol: "a", aspects: { food: {} } });
  const play = thinking({ senses: [sight({ range: 9 })], run }, "aT.$.a#@", { game: { kinds: [apple] } });
  expect(play.endTurn().the("T").at).toBe(5);
});

test("an interrupted state carries on where it was, and the trace says what happened and why", () => {
  const brain = defineBrain({
    senses: [hearing()],
    initial: "errand",
    states: {
      errand: {
        run: sequence(
          task("once", "s"),
          goTo(() => 6),
        ),
      },
    },
  }).extend({
    states: {
      errand: {
        run: sequence(
          task("once", "s"),
          goTo(() => 6),
        ),
        on: { noise: { push: "startled" } },
        exits: { done: ({ body }) => body.at === 6 },
      },
      startled: {
        emote: "?",
        run: machine({ initial: "frozen", states: { frozen: { run: pause(2), final: true } } }),
      },
      done: { run: when(hasLead, pause()) },
    },
  });
  const play = ticks(thinking(brain, "T.....1#@"), 2).noiseAt(1).tick();
  expect(play.decisions("T").at(-3)).toMatchObject({
    sensed: ["noise by hearing"],
    changes: [{ from: "errand", to: "startled", why: "noise: at 6,0, by hearing" }],
  });
  expect(play.decisions("T").at(-2)).toMatchObject({
    state: "startled > frozen",
    tasks: [{ path: "machine/startled/machine/frozen/pause" }, {}, {}],
  });
  expect(play.tick(9).the("T")).toMatchObject({ at: 6, emote: null });
  expect([log, play.trace("T")]).toEqual([
    ["once"],
    ["errand -> startled", "startled -> errand", "errand -> done"],
  ]);
});

test("nothing inside a suspended state hears an event, and each state brings its own parameters", () => {
  const volume = variable("volume", 0);
  const saying = action("say", (agent) => {
    log.push(agent.get(volume));
    return "running";
  });
  const inner = machine({
    initial: "a",
    states: { a: { run: saying, on: { noise: "b" } }, b: { run: saying } },
  });
  const states = {
    work: {
      params: [param(volume, 5)],
      run: inner,
      interrupts: { nap: ({ time }) => time === 0 && log.length > 0 },
    },
    nap: { params: [param(volume, 1)], run: saying, exits: { work: fromTick(2) } },
  };
  const play = ticks(thinking({ senses: [hearing()], initial: "work", states }, "T1#@"), 2)
    .noiseAt(1)
    .reload()
    .tick(2);
  expect([log, play.trace("T")]).toEqual([
    [5, 1, 5, 5],
    ["work -> nap", "nap -> work"],
  ]);
});

test("progress that JSON would change is refused", () => {
  const run = defineTask({ name: "best", start: () => ({ best: Infinity }), update: () => "running" });
  expect(() => ticks(thinking({ run }), 1)).toThrow("can hold only plain JSON, and not Infinity");
});
