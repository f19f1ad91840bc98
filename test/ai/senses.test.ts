import {
  action,
  anything,
  cylinder,
  defineKind,
  hearing,
  omniscient,
  sight,
  sphere,
  triggerVolume,
} from "takeback";
import { pause, shout } from "takeback/kit";
import { expect, test } from "vitest";
import { pawn } from "../support/sandbox.ts";
import { thinking, ticks } from "../support/thinking.ts";

const apple = defineKind("apple", { symbol: "a", aspects: { food: {}, missile: {} } });

/** A thinker with these senses, and a way to read its memory as of the last tick. */
function watching(senses, map, more = {}) {
  const memories = new Map();
  const run = action("recall", (agent) => {
    const recalled = agent.recall(anything).filter(({ kind }) => kind.name !== "thinker");
    memories.set(
      agent.body.at,
      recalled.map(({ kind, at, sense, awareness, unseenTicks, tags }) => ({
        kind: kind.name,
        at,
        sense,
        awareness,
        unseenTicks,
        tags,
      })),
    );
    return "running";
  });
  const play = ticks(
    thinking({ senses, initial: "a", states: { a: { run, ...more } } }, map, { game: { kinds: [apple] } }),
    0,
  );
  const recall = (who = "T") => memories.get(play.tick().the(who).at);
  const put = (change) => play.change(() => Object.assign(play.the("@"), change));
  return {
    play,
    recall,
    put,
    places: () =>
      recall()
        .map(({ at }) => at)
        .sort((a, b) => a - b),
  };
}

test("an omniscient sense finds everything, and a sphere what is near, walls or no walls", () => {
  expect(watching([omniscient()], "T#$....#@").places()).toEqual([2, 8]);
  expect(watching([sphere({ radius: 3 })], "T#$$$#@").places()).toEqual([2, 3]);
});

test("height matters to a cylinder, and to a sphere", () => {
  const finds = (sense, altitude) => {
    const { put, places } = watching([sense], "T.1#....@");
    put({ at: 2, altitude });
    return places().length > 0;
  };
  expect([0.5, 1.5].map((altitude) => finds(cylinder({ radius: 2, height: 1 }), altitude))).toEqual([
    true,
    false,
  ]);
  expect([0, 0.5].map((altitude) => finds(sphere({ radius: 2 }), altitude))).toEqual([true, false]);
});

test("a sense with tags reports only entities with such an aspect; senses combine, and memory says which found what", () => {
  const { recall } = watching(
    [sphere({ name: "nose", radius: 9, tags: ["food"] }), sight({ range: 9 })],
    "T$#$a@",
  );
  expect(recall()).toMatchObject([
    { kind: "coin", at: 1, sense: "sight" },
    { kind: "apple", sense: "nose", tags: ["food", "missile"] },
  ]);
});

test.each([
  ["a box", { box: { width: 4, depth: 1 } }],
  [
    "a polygon",
    {
      polygon: [
        { x: 0.5, y: -1 },
        { x: 2.5, y: 0 },
        { x: 0.5, y: 1 },
      ],
    },
  ],
])("%s tells of each entering and leaving, once", (_, outline) => {
  const crossings = [];
  const note = (__, { type, about }) => void crossings.push(`${type} ${about.kind.name}`);
  const { play } = watching([triggerVolume(outline)], "T.....\n#####@", { on: { enter: note, leave: note } });
  play.tick(12).queue("@", "move", { to: 1 });
  play.endTurn().queue("@", "move", { to: 5 });
  expect(crossings).toEqual(["enter pawn"]);
  play.endTurn();
  expect(crossings).toEqual(["enter pawn", "leave pawn"]);
});

test("sight is lost further off than it is gained", () => {
  const { put, recall } = watching([sight({ range: 2, loseRange: 4 })], "T..@..");
  const seenAt = (at) => put({ at }).tick() && recall()[0]?.unseenTicks === 0;
  expect([3, 2, 4, 5, 4].map(seenAt)).toEqual([false, true, true, false, false]);
});

test("awareness builds over ticks; memory keeps what, where and when, and fades", () => {
  const { play, put, recall } = watching([sight({ range: 4, noticeTicks: 4 })], "T...@#1");
  expect([1, 2, 3, 4, 5].map(() => recall()[0].awareness)).toEqual([0, 0.25, 0.5, 0.75, 1]);
  put({ at: 6 }).tick(3);
  expect(recall()).toMatchObject([{ kind: "pawn", at: 4, unseenTicks: 3, awareness: expect.closeTo(0.875) }]);
  ticks(play.endTurn(3), 0);
  expect(recall()).toMatchObject([{ awareness: 0 }]);
  ticks(play.endTurn(), 0);
  expect(recall()).toEqual([]);
});

test("a keen ear hears beyond a sound's range, and a dull one falls short of it", () => {
  const hears = (keenness, range) =>
    thinking({ senses: [hearing({ keenness })], run: pause() }, "T...1#@")
      .noiseAt(1, range)
      .decisions("T")
      .at(-1).sensed.length > 0;
  expect([hears(0, 4), hears(0, 3), hears(1, 3), hears(-1, 4)]).toEqual([true, false, true, false]);
});

test("an actor tells its friends in earshot what it knows", () => {
  const enter = shout();
  const { recall } = watching([sight({ range: 2 }), hearing()], "U....T.@\nU = thinker", { enter });
  recall();
  expect(recall("U")).toMatchObject([{ kind: pawn.name, at: 7, sense: "told" }]);
});
