import { ascii, defineBrain, defineGame, defineKind, levelData, sight, together } from "takeback";
import { blink, chase, dash, fleeFrom, leap, move, patrol, shove, swap, take } from "takeback/kit";
import { scenario } from "takeback/testing";
import { describe, expect, test } from "vitest";

const senses = [sight({ range: 12 })];
const costs = { forest: 3, water: Infinity, road: 0.5, ferry: Infinity, tram: 0.25 };
const player = { player: true, senses, points: 6 };
const tank = defineKind("tank", { ...player, symbol: "T", costs });
const scout = defineKind("scout", { ...player, symbol: "S" });
const gem = defineKind("gem", { symbol: "*" });
const minded = (name, symbol, run, own) =>
  defineKind(name, { symbol, costs: own, brain: defineBrain({ senses, run }) });

const definition = {
  name: "ground",
  turns: together(),
  surfaces: { forest: { symbol: "f" }, water: { symbol: "~", label: "Deep water" }, road: { symbol: "-" } },
  linkKinds: { tram: {}, ferry: {} },
  kinds: [
    tank,
    scout,
    gem,
    minded("truck", "K", patrol(), costs),
    minded("hound", "H", chase(scout), costs),
    minded("duck", "D", fleeFrom(tank, { range: 4 }), undefined),
  ],
  commands: { move, swap, shove, take: take(gem), dash: dash(), blink: blink(), leap: leap() },
  levels: {
    field: ascii("T.f-"),
    town: levelData({
      terrain: {
        shape: "waypoints",
        points: [0, 4, 8].map((x) => ({ x, y: 0 })),
        links: [
          { from: 0, to: 1 },
          { from: 0, to: 1, kind: "tram" },
          { from: 1, to: 2, kind: "ferry" },
        ],
      },
      placements: [{ kind: "tank", at: 0 }],
    }),
  },
  outcome: () => undefined,
};
const game = defineGame(definition);
const barred = { ok: false, code: "barred", message: "Deep water is barred to Tank 1." };

describe("a player's actor", () => {
  test("pays its own costs, and takes the way that is cheapest for it", () => {
    const play = scenario(
      game,
      `
      Tff1
      ----
      Sff2`,
    );
    expect(play.preview("T", "move", { to: play.spot(1) })).toMatchObject({ cost: 3 });
    expect(play.preview("S", "move", { to: play.spot(2) })).toMatchObject({ cost: 3 });
    expect(play.preview("T", "move", { to: 1 })).toMatchObject({ cost: 3 });
  });

  test("is offered as far as cheap ground takes it, and nothing barred", () => {
    const play = scenario(game, "~T--------------");
    const offered = play.options("T", "move").map(({ to }) => to);
    expect(offered).toEqual(Array.from({ length: 12 }, (_, step) => step + 2));
    play.queue("T", "move", { to: 13 });
    expect(play.endTurn().the("T").at).toBe(13);
  });

  test.each(["move", "dash", "blink", "leap"])(
    "cannot %s onto barred ground, while another kind can",
    (type) => {
      const play = scenario(game, "T.~.S");
      const input = { to: 2, ...(type === "leap" && { facing: 0 }) };
      expect(play.queue("T", type, input)).toEqual(barred);
      expect(play.options("T", type).map(({ to }) => to)).not.toContain(2);
      expect(play.queue("S", type, input).ok).toBe(true);
    },
  );

  test("leaps over barred ground, but neither dashes nor walks through it", () => {
    const play = scenario(game, "T~~1");
    expect(play.queue("T", "dash", { to: 3 })).toEqual(barred);
    expect(play.queue("T", "move", { to: 3 })).toMatchObject({ code: "no-way" });
    play.queue("T", "leap", { to: 3, facing: 0 });
    expect(play.endTurn().the("T").at).toBe(3);
  });

  test.each(["T~~.", "T~~~~~~~~~~~~~."])("comes down on the nearest shore of %s", (map) => {
    const play = scenario(game, map).change((world) => {
      Object.assign(world.all(tank)[0], { at: Math.ceil(map.length / 2), stance: "air" });
    });
    expect(play.endTurn().the("T").at).toBe(map.length - 1);
  });

  test("is neither shoved nor swapped onto barred ground", () => {
    expect(scenario(game, "ST~").queue("S", "shove", { victim: "tank-1" })).toEqual(barred);
    const play = scenario(game, "Ts\ns = scout surface=water");
    expect(play.queue("T", "swap", { other: play.the("s") })).toEqual(barred);
    expect(play.queue("s", "swap", { other: play.the("T") })).toEqual(barred);
  });

  test("takes from the shore what lies in the water", () => {
    const play = scenario(game, "T..g\ng = gem surface=water");
    play.queue("T", "take", { item: play.the("g") });
    expect(play.endTurn().the("T").held()).toEqual([play.the("g")]);
    expect(play.the("T").at).toBe(2);
  });

  test("is told when a rule has stranded it", () => {
    const play = scenario(game, "t.\nt = tank surface=water");
    expect(play.queue("t", "move", { to: 1 })).toMatchObject({
      code: "barred",
      message: "Tank 1 is stranded. Deep water allows no step.",
    });
  });

  test("takes the cheapest of parallel links, and no barred one", () => {
    const play = scenario(game, { level: "town" });
    expect(play.preview("tank", "move", { to: 1 })).toMatchObject({ cost: 1 });
    play.queue("tank", "move", { to: 1 });
    expect(play.queue("tank", "move", { to: 2 })).toEqual({
      ...barred,
      message: "Ferry is barred to Tank 1.",
    });
  });
});

describe("a brain", () => {
  test("patrols round the water, also after a reload", () => {
    const play = scenario(
      game,
      `
      k~1#S
      ---##
      k = truck route=r
      route r = k 1(wait=20)`,
    );
    play.send({ type: "endTurn" });
    const visited = Array.from({ length: 4 }, () => play.tick().reload().the("k").at);
    expect(visited).toEqual([5, 6, 7, 2]);
  });

  test("chases a swimmer as far as the shore", () => {
    expect(scenario(game, "H..s\ns = scout surface=water").endTurn().the("H").at).toBe(2);
  });

  test("flees to where its pursuer cannot follow", () => {
    const play = scenario(
      game,
      `
      T.D....
      ##~####`,
    );
    expect(play.endTurn().the("D").at).toBe(play.spot("~"));
  });
});

test("matches on a level share a kind's graph, and a kind without costs has the terrain's", () => {
  const [first, second] = [1, 2].map((seed) => scenario(game, { level: "field" }, { seed }));
  expect(first.world.graphOf(first.the("tank"))).toBe(second.world.graphOf(second.the("tank")));
  expect(first.world.graphOf(first.the("tank"))).not.toBe(first.world.terrain.graph);
  const play = scenario(game, "Sf");
  expect(play.world.graphOf(play.the("S"))).toBe(play.world.terrain.graph);
});

test.each([
  [{ surfaces: { "deep water": {} } }, "Use letters and digits"],
  [{ surfaces: { floor: {} } }, "has a meaning already"],
  [{ surfaces: { tram: {} } }, 'a surface and a kind of link named "tram"'],
  [{ surfaces: { bog: { symbol: "T" } } }, 'the symbol "T" to both "tank" and "bog"'],
  [{ surfaces: { bog: { symbol: "=" } } }, "no digit, space, #, = or ;"],
  [{ surfaces: { bog: { colour: "green" } } }, "Write it as #rrggbb"],
  [{ surfaces: { bog: { pattern: "reeds" } } }, 'the pattern "reeds". There is: dots'],
  [{ linkKinds: { bus: { line: "wavy" } } }, 'the line "wavy". There is: solid'],
])("a game with %j is refused", (more, message) => {
  expect(() => defineGame({ ...definition, ...more })).toThrow(message);
});

test("a kind with a cost of nothing is refused", () => {
  expect(() => defineKind("sled", { costs: { ice: 0 } })).toThrow(
    'The cost of "ice" to "sled" must be from 0.001',
  );
});
