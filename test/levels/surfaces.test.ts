import { ascii, defineBrain, defineGame, defineKind, levelData, sight, together } from "takeback";
import { move, patrol } from "takeback/kit";
import { describe, expect, test } from "vitest";
import { servedGameOf } from "../../src/server/lobby/served-game.ts";
import { imported, layer, line, map, objects, point, properties, TILESET } from "./maps.ts";

const senses = [sight({ range: 3 })];
const tank = defineKind("tank", { symbol: "T", player: true, senses, costs: { water: Infinity } });
const boat = defineKind("boat", { symbol: "B", player: true, senses, costs: { floor: Infinity } });
const truck = defineKind("truck", {
  costs: { water: Infinity },
  brain: defineBrain({ senses, run: patrol() }),
});
const flag = defineKind("flag", { symbol: "F", known: true });
const table = defineKind("table", { fields: { surface: "oak" } });

const gameWith = (more = {}) =>
  defineGame({
    name: "ground",
    turns: together(),
    surfaces: { forest: { symbol: "f", pattern: "dots" }, water: { symbol: "~" }, deepSnow: {} },
    linkKinds: { cab: {}, tram: { label: "Streetcar", colour: "#112233", line: "solid" } },
    kinds: [tank, boat, truck, flag, table],
    commands: { move },
    levels: { only: ascii("#T#") },
    outcome: () => undefined,
    ...more,
  });
const purpose = gameWith();
const undeclared = gameWith({ surfaces: undefined, linkKinds: undefined });
const drawn = (text: string, game = purpose) => imported(text, { purpose: game, name: "level.txt" });

describe("in ASCII", () => {
  test("the game's symbols and the legend's give surfaces, and the terrain has the looks of those in use", () => {
    const { level, codes } = drawn(
      "#Tfs1t\ns = deep-snow cost=2\n1 = floor surface=Forest\nt = tank surface=forest",
    );
    expect(codes).toEqual([]);
    expect(level.terrain).toMatchObject({
      cells: "#.....",
      surfaces: [null, null, "forest", "deepSnow", "forest", "forest"],
      weights: [1, 1, 1, 2, 1, 1],
    });
    expect(level.terrain.legend.surfaces.map(({ label, pattern }) => `${label} ${pattern}`)).toEqual([
      "Forest dots",
      "DeepSnow stripes",
    ]);
  });

  test("a surface's name suggests its pattern, unless another has that", () => {
    const game = gameWith({ surfaces: { water: { symbol: "~" }, river: { symbol: "r" } } });
    expect(drawn("#T~r", game).level.terrain.legend.surfaces.map(({ pattern }) => pattern)).toEqual([
      "waves",
      "dots",
    ]);
  });

  test("open country needs no walls", () => {
    expect([drawn("Tf~").codes, drawn("T..").codes]).toEqual([[], ["warning no-walls"]]);
  });

  test("entities and spots stand on the surface of the dot", () => {
    expect(drawn("#T1.~\n. = forest").level.terrain.surfaces).toEqual([
      null,
      "forest",
      "forest",
      "forest",
      "water",
    ]);
  });

  test("a legend can take a surface's symbol for something else", () => {
    const { level, placed } = drawn("#Tf~\nf = flag\n~ = wall");
    expect(placed).toEqual(["tank 1,0", "flag 2,0"]);
    expect(level.terrain).toEqual({ shape: "square", directions: 4, width: 4, height: 1, cells: "#..#" });
  });

  test("a kind's own field called surface stays its own", () => {
    const { level } = drawn("#Tt\nt = table surface=water");
    expect(level.placements[1].fields).toEqual({ surface: "water" });
    expect(level.terrain.surfaces).toBeUndefined();
  });

  test.each(["x = forrest", "x = floor surface=forrest", "x = tank surface=forrest"])(
    "%s is an error",
    (legend) => {
      const { messages, codes } = drawn(`#Tx\n${legend}`);
      expect(codes).toEqual([expect.stringMatching(/^error unknown-/)]);
      expect(messages[0]).toContain('Did you mean "forest"?');
    },
  );
});

describe("in Tiled", () => {
  const ROWS = ["#####", "#.,;#", "#####"];
  const start = point("tank", 1, 1);
  const painted = (ofTile: object, ofLayer: object, things: object[] = []) =>
    map(
      [],
      {
        tilesets: [{ ...TILESET, tiles: [{ id: 2, properties: properties(ofTile) }] }],
        layers: [
          layer("Floor", ROWS, { ".": 1 }),
          layer("Woods", ROWS, { ",": 1, ";": 3 }, { properties: properties(ofLayer) }),
          layer("Walls", ROWS, { "#": 2 }),
          objects([start, ...things]),
        ],
      },
      ROWS,
    );
  const middleRow = (content: object, game = purpose) =>
    imported(content, { purpose: game }).level.terrain.surfaces.slice(6, 9);

  test("a tile's surface overrides its layer's, and a zone's both", () => {
    expect(middleRow(painted({ surface: "Water" }, { surface: "forest" }))).toEqual([
      null,
      "forest",
      "water",
    ]);
    const zone = {
      type: "zone",
      x: 48,
      y: 16,
      width: 16,
      height: 16,
      properties: properties({ surface: "deep snow" }),
    };
    expect(middleRow(painted({ surface: "water" }, { surface: "" }, [zone]))).toEqual([
      null,
      null,
      "deepSnow",
    ]);
  });

  test("an import rule can give one", () => {
    const importRules = [{ layer: ({ name }) => (name === "woods" ? { surface: "forest" } : undefined) }];
    expect(middleRow(painted({}, {}), gameWith({ importRules }))).toEqual([null, "forest", "forest"]);
  });

  test("a typo in a surface is an error, and in the property's name a warning", () => {
    const { codes, messages } = imported(painted({ surfase: "water" }, { surface: "forrest" }), { purpose });
    expect(codes).toEqual(["error unknown-surface", "warning unknown-property"]);
    expect(messages[0]).toMatch(/^layer "Woods": There is no surface "forrest". Did you mean "forest"\?/);
  });

  test.each([undeclared, null])(
    "without a game that declares surfaces, the property means nothing (%#)",
    (game) => {
      const { level, codes } = imported(painted({ surface: "tin" }, { surface: 3 }), { purpose: game });
      expect(codes).toEqual([]);
      expect(level.terrain).toEqual(imported(painted({}, {}), { purpose: game }).level.terrain);
    },
  );

  const town = (...kinds: string[]) => {
    const ends = [
      [1, 1],
      [5, 1],
    ];
    const links = kinds.map((kind) => line("", ends, { type: "link", properties: properties({ kind }) }));
    return map([], {
      layers: [
        objects([point("waypoint", 1, 1), point("waypoint", 5, 1, { surface: "forest" }), start, ...links]),
      ],
    });
  };

  test("waypoints have surfaces, and each of several links its kind", () => {
    const { level, codes } = imported(town("Tram", "cab"), { purpose });
    expect(codes).toEqual([]);
    expect(level.terrain.points.map(({ surface }) => surface)).toEqual([undefined, "forest"]);
    expect(level.terrain.links.map(({ kind }) => kind)).toEqual(["tram", "cab"]);
    expect(level.terrain.legend.linkKinds).toEqual([
      { name: "cab", label: "Cab", colour: "#f0d77b", line: "dashed" },
      { name: "tram", label: "Streetcar", colour: "#112233", line: "solid" },
    ]);
  });

  test("a link's kind must be one of the game's", () => {
    expect(imported(town("trma"), { purpose }).messages[0]).toContain(
      'There is no link kind "trma". Did you mean "tram"?',
    );
    expect(imported(town("tram"), { purpose: undeclared }).codes).toEqual(["error unknown-property"]);
    expect(imported(town("tram"), { purpose: null }).codes).toEqual([]);
  });
});

describe("the checks", () => {
  test.each([
    ["#T~.F", ["error unreachable"]],
    ["#T.g\ng = flag surface=water", []],
    ["#T~~g\ng = flag surface=water", ["error unreachable"]],
    ["#T~~gb\ng = flag surface=water\nb = boat surface=water", []],
    ["#TF~b\nb = boat surface=water", []],
    ["#TF~T", ["warning shut-in"]],
    ["#B~", ["error barred-ground"]],
    ["#Tk~1\nk = truck route=r\nroute r = k 1", ["error broken-route"]],
    ["#Tk1\nk = truck route=r\n1 = water\nroute r = k 1", ["error broken-route"]],
    ["#Tk~12\nk = truck route=r\nroute r = 1 2", ["error broken-route"]],
    ["#T2~1\nroute r = 2 1", []],
  ])("go by each kind's costs in %j", (text, codes) => {
    expect(drawn(text).codes).toEqual(codes);
  });

  const inCode = (surfaces: unknown[]) =>
    levelData({
      terrain: { shape: "square", directions: 4, width: 2, height: 1, cells: "..", surfaces },
      placements: [{ kind: "tank", at: 0 }],
    });

  test("warn of a cost for what no level has, and of a surface that the game does not declare", () => {
    const sled = defineKind("sled", { costs: { forrest: 2, ice: 0.5, deepSnow: 1, tram: 1, floor: 3 } });
    const { warnings } = servedGameOf(
      gameWith({ kinds: [tank, sled], levels: { a: ascii("#T#"), b: inCode([null, "ice"]) } }),
    );
    expect(warnings).toEqual([
      expect.stringContaining('"ice" is not among the game\'s `surfaces`, so it is not drawn.'),
      expect.stringMatching(/The kind "sled" has a cost for "forrest".* Did you mean "forest"\?/),
    ]);
  });

  test("refuse malformed surfaces in code", () => {
    expect(() => servedGameOf(gameWith({ levels: { b: inCode(["forest"]) } }))).toThrow(
      "2 cells, but 1 surfaces",
    );
  });
});
