/** Whatever a file holds, the importer answers with problems: it neither throws, nor passes what cannot be played. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Match } from "../../src/server/engine/match.ts";
import { diagramOf } from "../../src/server/levels/checks/diagram.ts";
import { Importer } from "../../src/server/levels/importer.ts";
import { isError } from "../../src/server/levels/problems/problems.ts";
import { contextOf } from "../support/headless.ts";
import { folderOf, game, line, map, objects, png, point, properties, TILESET } from "./maps.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 150);

const THINGS = [
  point("thief", 1, 1, { charges: 2 }),
  point("guard", 3, 2, { route: { object: 3 }, facing: "north" }),
  line("beat", [
    [3, 2],
    [2, 2],
  ]),
  point("stop", 2, 2, { wait: 1 }),
  { name: "nook", x: 16, y: 16, width: 32, height: 16, rotation: 0, properties: properties({ cost: 2 }) },
  { template: "loot.tj", x: 48, y: 32 },
];
const GRAPH = [
  point("waypoint", 1, 1, { to: { object: 2 } }),
  point("waypoint", 3, 2),
  line(
    "",
    [
      [1, 1],
      [3, 2],
    ],
    { type: "link" },
  ),
  THINGS[0],
];
const CHUNK = {
  x: 0,
  y: 0,
  width: 4,
  height: 4,
  data: deflateSync(new Uint32Array(16).fill(1)).toString("base64"),
};
const INFINITE = { type: "tilelayer", encoding: "base64", compression: "zlib", offsetx: 1, chunks: [CHUNK] };
const ZSTD = {
  type: "tilelayer",
  width: 3,
  height: 2,
  encoding: "base64",
  compression: "zstd",
  data: "KLUv/QRYnQAAWAEAAgEAAIABAAAAAgC7LAaABdkwbwM=",
};
const HEXES = { orientation: "hexagonal", hexsidelength: 8, staggeraxis: "y", infinite: true };

const BOX = { x: 2, y: 4, width: 12, height: 12, rotation: 5 };
const DRAWN_TILE = {
  id: 2,
  type: "rock",
  objectgroup: { objects: [BOX] },
  animation: [{ tileid: 1, duration: 90 }],
};
const DRAWN_LAYERS = [
  { type: "imagelayer", image: "set.png", repeatx: true, offsetx: 3, tintcolor: "#80ff8040", mode: "add" },
  ...map(THINGS.slice(0, 1)).layers,
  objects(
    [
      { ...BOX, gid: 3, x: 80, y: 32, opacity: 0.5 },
      { ...BOX, capsule: true },
      line("", [
        [5, 0],
        [6, 2],
      ]),
    ],
    { name: "Collision" },
  ),
];

const SAMPLES = {
  drawn: JSON.stringify(
    map([], {
      tilesets: [
        { ...TILESET, transparentcolor: "#ff00ff", tileoffset: { x: 1, y: 2 }, tiles: [DRAWN_TILE] },
      ],
      layers: DRAWN_LAYERS,
    }),
  ),
  TMX: readFileSync("src/server/games/heist/levels/1-cloakroom.tmx", "utf8"),
  JSON: JSON.stringify(
    map(THINGS, {
      tilesets: [
        { ...TILESET, margin: 0, spacing: 0, tiles: [{ id: 1, properties: properties({ height: 1 }) }] },
      ],
    }),
  ),
  "infinite hexagonal": JSON.stringify(
    map([], { ...HEXES, layers: [{ type: "group", layers: [INFINITE] }, objects(THINGS.slice(0, 1))] }),
  ),
  zstd: JSON.stringify(map([], { layers: [ZSTD, objects(THINGS.slice(0, 1))] })),
  waypoint: JSON.stringify(map([], { layers: [objects(GRAPH)] })),
  ASCII:
    "#####\n#@.A1\n#~w*2\nA = guard route=r facing=west\nw = floor cost=2\nroute r = A 1(wait=2,meet)\nzone z = @ 2",
  "Moving AI": "type octile\nheight 3\nwidth 9\nmap\n.........\n.GS...@OT\n.........\n",
};

const AWKWARD = [
  "",
  "0",
  "-1",
  "0.5",
  "7",
  "1e9",
  "1e999",
  "4294967296",
  "null",
  "true",
  "[]",
  "{}",
  '"',
  "<",
  "\n",
  "__proto__",
  "constructor",
  "A",
  "é",
  "\u{1F600}",
];

/** Each replaces a word, a number or a sign with an awkward one, or with another from the same file. */
const edits = fc.array(
  fc.tuple(fc.noBias(fc.nat(1e6)), fc.oneof(fc.constantFrom(...AWKWARD), fc.noBias(fc.nat(1e6)))),
  { minLength: 1, maxLength: 3 },
);

function mutated(sample: string, changes: [number, string | number][]) {
  const parts = sample.split(/(\w{1,12})/);
  // Words are at the odd places. Most edits hit one, since a broken sign only ever makes the syntax fail.
  const placeOf = (number: number) => (number % 8 === 0 ? number >> 3 : (number >> 3) | 1) % parts.length;
  for (const [where, what] of changes)
    parts[placeOf(where)] = typeof what === "string" ? what : parts[placeOf(what)];
  return parts.join("");
}

test.each(Object.entries(SAMPLES))(
  "a damaged %s level is refused with a reason, or can be played",
  (_, sample) => {
    const plan = readFileSync("src/server/games/heist/levels/plan.tsj");
    const folder = folderOf({
      "set.png": png(),
      "plan.tsj": plan,
      "game.tiled-project": { propertyTypes: [{ name: "rock", members: properties({ cost: 2 }) }] },
      "loot.tj": { object: { type: "loot", gid: 1 } },
    });
    const isAccepted = (content: string) => {
      folderOf({ level: content }, folder);
      const { parsed, problems } = new Importer(game, []).level("level", {
        file: pathToFileURL(join(folder, "level")),
      });
      diagramOf(parsed, problems);
      if (problems.some(isError)) return false;
      expect(JSON.parse(JSON.stringify(parsed.level))).toEqual(parsed.level);
      Match.start(contextOf(game, parsed.level), "1", 1);
      return true;
    };
    expect(isAccepted(sample)).toBe(true);
    const verdicts = new Set();
    fc.assert(
      fc.property(edits, (changes) => void verdicts.add(isAccepted(mutated(sample, changes)))),
      { seed: 7, numRuns: RUNS },
    );
    expect(verdicts).toEqual(new Set([true, false]));
  },
);
