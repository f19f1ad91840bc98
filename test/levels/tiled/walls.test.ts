/** The ways in which real maps mark their walls. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { reachable, terrainOf } from "../../../shared/space/index.ts";
import { game, imported, layer, map, objects, point, properties, sheet, TILESET, tmx } from "../maps.ts";

const FIELD = [".....", ".....", "....."];
const [GRASS, BRICK, BLANK, MAGENTA] = [
  [0, 200, 0, 255],
  [200, 0, 0, 255],
  [9, 9, 9, 0],
  [255, 0, 255, 255],
];
const files = { "set.png": sheet(GRASS, BRICK, BLANK, MAGENTA) };
const GIDS = { g: 1, "#": 2, _: 3, m: 4 };

const field = (layers: object[], tiles: object[] = [], more = {}) =>
  map(
    [],
    { tilesets: [{ ...TILESET, tiles }], layers: [layer("Ground", FIELD, { ".": 1 }), ...layers], ...more },
    FIELD,
  );
const read = (content, options = {}) => imported(content, { purpose: null, files, ...options });
const middleRow = (name: string, row: string, more = {}) => layer(name, FIELD.with(1, row), GIDS, more);
const box = (x: number, y: number, width: number, height: number, more = {}) => ({
  x,
  y,
  width,
  height,
  ...more,
});
const polyline = (...corners: number[][]) => ({ x: 0, y: 0, polyline: corners.map(([x, y]) => ({ x, y })) });
const withShapes = (...shapes: object[]) => ({ id: 1, objectgroup: { objects: shapes } });
const CELL = box(32, 16, 16, 16);

test.each([
  ...[
    "Walls",
    "WallLayer",
    "collisions",
    "collidable 2",
    "Solid",
    "non-walkable",
    "Wall No 2",
    "Walls (no shadow)",
  ],
  ...["north_wall", "cannon walls", "CasinoBlocks", "VolcanoCollision", "unit obstacles", "noon_walls"],
  ...["Non-destructible walls", "NonWalkable Blocks", "No-go obstacles", "housewalls", "Ground floor walls"],
])("a layer called %j holds walls", (name) => {
  expect(read(field([middleRow(name, "..#..")])).rows[1]).toBe("..#..");
});

test.each([
  ...[
    "plants_nonblocking",
    "plantsNonBlocking",
    "plantsnonblocking",
    "NoCollision",
    "trees no collide",
    "non-wall",
  ],
  ...[
    "Walls (no collision)",
    "not a wall",
    "unblocked",
    "Collision: none",
    "no_player_collision",
    "Solid ground",
    "treesnocollision",
    "WallShadows",
    "Floor and Walls",
    "Swallows",
  ],
])("a layer called %j holds none", (name) => {
  expect(read(field([middleRow(name, "..#..")])).rows[1]).toBe(".....");
});

test.each([{ collidable: true }, { ge_collide: true }, { isSolid: "yes" }, { walkable: false }])(
  "%j marks a tile, a layer or an object",
  (values) => {
    const marked = { properties: properties(values) };
    for (const content of [
      field([middleRow("Things", "..#..")], [{ id: 1, ...marked }]),
      field([middleRow("Things", "..#..", marked)]),
      field([objects([{ ...CELL, ...marked }])]),
    ])
      expect(read(content)).toMatchObject({ rows: FIELD.with(1, "..#.."), codes: [] });
  },
);

test("a class marks a tile, a layer or an object, and so does an object's name", () => {
  for (const content of [
    field([middleRow("Things", "..#..")], [{ id: 1, type: "Wall" }]),
    field([middleRow("Things", "..#..", { class: "collision" })]),
    field([objects([{ ...CELL, type: "Collider" }, point("thief", 0, 0)])]),
    field([objects([{ ...CELL, name: "wall 3" }])]),
  ])
    expect(read(content, { purpose: game }).rows[1]).toBe("..#..");
  expect(read(field([middleRow("Things", "..#..")], [{ id: 1, type: "wall torch" }])).rows[1]).toBe(".....");
});

test("collides=false beats a layer's name, on the layer, a tile or an object, also with --walls", () => {
  const open = { properties: properties({ collides: false }) };
  const thief = objects([point("thief", 0, 0)]);
  expect(read(field([middleRow("Walls", "..#..", open)])).rows[1]).toBe(".....");
  for (const walls of [undefined, "Walls"]) {
    const shapes = objects([CELL, box(0, 16, 16, 16, open)], { name: "Walls" });
    for (const content of [
      field([middleRow("Walls", "m.#.."), thief], [{ id: 3, ...open }]),
      field([shapes, thief]),
    ])
      expect(read(content, { walls, purpose: game })).toMatchObject({
        rows: FIELD.with(1, "..#.."),
        codes: [],
      });
  }
});

test("a game's rule that says of a tile `wall: false` leaves it to its layer", () => {
  const purpose = { ...game, importRules: [{ tile: (tile) => ({ wall: tile.class === "rock" }) }] };
  const { rows, parsed } = read(
    field([middleRow("Walls", "#...."), middleRow("Top", "....m")], [{ id: 3, type: "rock" }]),
    { purpose },
  );
  expect([rows[1], parsed.wallReport.sources[1].rule]).toEqual(["#...#", "an import rule of the game"]);
});

test("a blank tile is no wall, and no floor either, unless it says so itself", () => {
  const padded = middleRow("Walls", "_m#__");
  const keyed = { tilesets: [{ ...TILESET, transparentcolor: "#ff00ff" }] };
  expect(read(field([padded])).rows[1]).toBe(".##..");
  expect(read(field([padded], [], keyed)).rows[1]).toBe("..#..");
  expect(read(field([], [], { layers: [middleRow("Ground", "g...."), padded] })).rows[1]).toBe(".##  ");
  for (const walls of [undefined, "Walls"])
    expect(
      read(field([padded], [{ id: 2, properties: properties({ collides: true }) }]), { walls }).rows[1],
    ).toBe("#####");
});

test("a layer of walls with only blank tiles is worth a warning", () => {
  expect(read(field([middleRow("Collision", ".._..")])).messages[0]).toContain(
    'layer "Collision": The layer makes no walls, since tile 2 of the tileset "set" is blank.',
  );
});

test("a filler that cannot be told is named with its layer, also where it stops a server", () => {
  const filled = field([layer("obstacles", ["ggggg", "gg#gg", "ggggg"], GIDS)]);
  const culprit = expect.stringMatching(
    /15 of 15\. On the layer "obstacles", tile 0 of the tileset "set" makes 14/,
  );
  expect(read(filled, { purpose: game })).toMatchObject({
    codes: ["error unplayable", "warning all-walls"],
    messages: [culprit, culprit],
  });
});

test("any shape on a layer of walls is one, unless its class means something", () => {
  const shapes = ["water", "door", "zone", "doorr"].map((type, x) => box(16 * x, 16, 16, 16, { type }));
  const content = field([
    objects([...shapes, point("thief", 4, 0), point("", 4, 1, {}, { type: "note" })], { name: "Collisions" }),
  ]);
  expect(read(content, { purpose: game })).toMatchObject({
    rows: FIELD.with(1, "#..#."),
    placed: ["door 1,1", "thief 4,0"],
    messages: [expect.stringContaining('It is only a wall. Did you mean "door"?')],
  });
});

test.each([
  ["a box that overhangs", box(27, 12, 26, 25), [".....", "..#..", "....."]],
  ["a box over half of a cell", box(32, 16, 24, 16), [".....", "..##.", "....."]],
  ["an ellipse", box(16, 0, 48, 48, { ellipse: true, height: 30, y: 9 }), [".....", ".###.", "....."]],
  ["a capsule", box(0, 0, 80, 48, { capsule: true }), ["#####", "#####", "#####"]],
  ["a turned box", box(48, 0, 48, 16, { rotation: 90 }), ["..#..", "..#..", "..#.."]],
  ["a thin bar", box(33, 0, 3, 32), ["..#..", "..#..", "....."]],
  ["a box with no width", box(45, 0, 0, 32), ["..#..", "..#..", "....."]],
  ["a line", polyline([8, 24], [40, 24], [40, 40]), [".....", "###..", "..#.."]],
  [
    "a closed line along edges",
    polyline([16, 16], [48, 16], [48, 32], [16, 32], [16, 16]),
    [".....", ".##..", "....."],
  ],
])("%s makes walls of the right cells", (_, shape, rows) => {
  const found = read(field([objects([shape], { name: "Walls" })]));
  expect([found.rows, found.codes.filter((code) => code !== "warning all-walls")]).toEqual([rows, []]);
});

test.each([
  [polyline([32, 0], [32, 32]), "runs along the edge", ["..#..", "..#..", "....."]],
  [box(0, 30, 32, 4), "runs along the edge", [".....", ".....", "##..."]],
  [box(33, 17, 3, 3), "covers the middle of no cell", FIELD],
])("a shape that fits no cell is told: %j", (shape, words, rows) => {
  const found = read(field([objects([shape], { name: "Walls" })]));
  expect([found.rows, found.messages[0]]).toEqual([rows, expect.stringContaining(words)]);
});

test("long, slanting lines count by their length and not by their boxes", () => {
  const lines = Array.from({ length: 40 }, (_, index) => polyline([8, 8 + 16 * index], [7992, 7992]));
  const { counts, codes } = read(
    map([], { width: 500, height: 500, layers: [objects(lines, { name: "Walls" })] }),
  );
  expect([counts.walls > 5000, codes.filter((code) => code.startsWith("error"))]).toEqual([true, []]);
});

test.each(["orthogonal", "hexagonal"])("nobody walks through a line across an %s map", (orientation) => {
  const rows = new Array(9).fill(".".repeat(9));
  const across = fc.integer({ min: 34, max: 110 }).map((x) => x + 0.37);
  fc.assert(
    fc.property(fc.array(across, { minLength: 2, maxLength: 5 }), (xs) => {
      const fence = polyline(...xs.map((x, index) => [x, -20 + (200 * index) / (xs.length - 1)]));
      const layers = [layer("Ground", rows, { ".": 1 }), objects([fence], { name: "Walls" })];
      const { graph } = terrainOf(
        read(map([], { orientation, hexsidelength: 8, layers }, rows)).level.terrain,
      );
      const reached = reachable(graph, 0, 999);
      expect([reached.has(72), reached.has(8)]).toEqual([true, false]);
    }),
    { seed: 19, numRuns: 40 },
  );
});

test.each([
  ["that fills it", [box(0, 0, 16, 16)], "..#.."],
  ["that is a trunk at its foot", [box(5, 11, 6, 5)], "..#.."],
  ["that is a line along its edge", [polyline([0, 0], [16, 0])], "..#.."],
  ["in a corner", [box(0, 0, 4, 4)], "....."],
  ["that is a point", [{ x: 8, y: 8, point: true }], "....."],
  ["of one of the game's classes", [box(0, 0, 16, 16, { type: "zone" })], "....."],
  ["that does not collide", [box(0, 0, 16, 16, { properties: properties({ collides: false }) })], "....."],
])("a tile with a collision shape %s", (_, shapes, row) => {
  expect(read(field([middleRow("Things", "..#..")], [withShapes(...shapes)])).rows).toEqual(
    FIELD.with(1, row),
  );
});

test("a strip that lies against a wall takes no floor", () => {
  const layers = [middleRow("Walls", ".m..."), middleRow("Skirting", "..#..")];
  expect(read(field(layers, [withShapes(box(0, 0, 3, 16))])).rows).toEqual(FIELD.with(1, ".#..."));
});

test("collision shapes are read from XML, and are off where a layer, a tile or --walls says so", () => {
  const xml = tmx(`<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">
    <tile id="1"><objectgroup><object x="0" y="0"><polygon points="0,0 16,0 16,16 0,16"/></object></objectgroup></tile>
    </tileset><layer><data encoding="csv">1,2,1,1,1,1</data></layer>`);
  expect(read(xml).rows).toEqual([".#.", "..."]);
  const solid = withShapes(CELL, box(0, 0, 16, 16));
  expect(read(field([middleRow("Roof, no collision", "#....")], [solid])).rows).toEqual(FIELD);
  expect(
    read(field([middleRow("Top", "#....")], [{ ...solid, properties: properties({ collides: false }) }]))
      .rows,
  ).toEqual(FIELD);
  expect(
    read(field([middleRow("Top", "#...."), middleRow("Murs", "....m")], [solid]), { walls: "Murs" }).rows,
  ).toEqual(FIELD.with(1, "....#"));
});

test("the shapes of a large tile move with it as it is flipped, or placed and scaled as an object", () => {
  const tilesets = [
    TILESET,
    { firstgid: 9, tiles: [{ ...withShapes(box(0, 16, 16, 16)), id: 0, imagewidth: 32, imageheight: 32 }] },
  ];
  const rowsOf = (extra) => read(field([extra], [], { tilesets })).rows;
  const painted = (gid: number) => rowsOf(layer("Trees", FIELD.with(1, ".t..."), { t: gid }));
  expect(painted(9)).toEqual([".....", ".#...", "....."]);
  expect(painted(0x8000_0009)).toEqual([".....", "..#..", "....."]);
  expect(painted(0x4000_0009)).toEqual([".#...", ".....", "....."]);
  expect(rowsOf(objects([box(16, 48, 64, 32, { gid: 0x8000_0009, type: "tree" })]))).toEqual([
    ".....",
    ".....",
    "...##",
  ]);
});

test("a misspelt kind is an error, though its picture has collision shapes", () => {
  const things = objects([box(32, 32, 16, 16, { gid: 2, type: "gaurd" }), point("thief", 0, 0)]);
  expect(read(field([things], [withShapes(box(0, 0, 16, 16))]), { purpose: game }).codes).toContain(
    "error unknown-class",
  );
});

test("on an isometric map, a tile with shapes fills its own cell", () => {
  const content = field([middleRow("Things", "..#..")], [withShapes(box(0, -40, 16, 56))], {
    orientation: "isometric",
  });
  expect(read(content).rows).toEqual(FIELD.with(1, "..#.."));
});

test("a map with no floor tile is floor wherever it has no wall", () => {
  const walls = objects([CELL], { name: "Collision" });
  const backdrop = { type: "imagelayer", image: "set.png" };
  expect(read(field([], [], { layers: [backdrop, walls] }))).toMatchObject({
    rows: FIELD.with(1, "..#.."),
    codes: [],
  });
  expect(read(field([], [], { layers: [middleRow("Walls", "..#..")] }))).toMatchObject({
    rows: FIELD.with(1, "..#.."),
    codes: ["warning no-floor"],
  });
});

test("each wall is counted to the first layer and rule that makes it one", () => {
  const tiles = [withShapes(box(0, 0, 16, 16)), { id: 3, properties: properties({ solid: true }) }];
  const layers = [
    middleRow("Walls", "gg..."),
    middleRow("Top", ".mm#."),
    objects([box(0, 0, 32, 32, { type: "wall" })]),
  ];
  expect(read(field(layers, tiles)).parsed.wallReport.sources).toEqual([
    { layer: "Walls", rule: "its name", walls: 2 },
    { layer: "Top", rule: `its tiles' property "solid"`, walls: 1 },
    { layer: "Things", rule: `its objects' class "wall"`, walls: 2 },
    { layer: "Top", rule: "its tiles' collision shapes", walls: 1 },
  ]);
});

test("a group counts if it is called Collisions, or says that it has none", () => {
  const group = (name: string, inner: string) => ({
    type: "group",
    name,
    layers: [middleRow(inner, "..#..")],
  });
  const rowIn = (name: string, inner: string) => read(field([group(name, inner)])).rows[1];
  expect([
    rowIn("Collisions", "Layer 1"),
    rowIn("No collision", "Wall decor"),
    rowIn("Walls", "Shade"),
  ]).toEqual(["..#..", ".....", "....."]);
});

test("a route or a zone may be called wall, and scenery may be on a layer of walls", () => {
  const beat = { ...polyline([8, 8], [72, 8]), name: "wall" };
  const own = objects([
    beat,
    { ...CELL, name: "Solid" },
    point("guard", 0, 0, { route: "wall" }),
    point("thief", 0, 2),
  ]);
  const torch = objects([box(0, 32, 16, 16, { gid: 2, type: "scenery" })], { name: "Walls" });
  const { rows, level } = read(field([own, torch]), { purpose: game });
  expect([rows, Object.keys(level.routes), Object.keys(level.zones)]).toEqual([FIELD, ["wall"], ["Solid"]]);
});

test("a rule's properties mark an object as its own do", () => {
  const purpose = { ...game, importRules: [{ object: () => ({ properties: { collides: true } }) }] };
  expect(read(field([objects([CELL])]), { purpose }).rows[1]).toBe("..#..");
});

test("an image layer is the floor under a few tiles, and under many if it says so", () => {
  const onPicture = (rows: string[], more = {}) =>
    read(
      field([], [], {
        layers: [{ type: "imagelayer", name: "Sky", image: "set.png", ...more }, layer("Top", rows, GIDS)],
      }),
    );
  const many = FIELD.with(1, "ggggg");
  expect(onPicture(FIELD.with(1, "..g..")).rows).toEqual(FIELD);
  expect(onPicture(many, { properties: properties({ walkable: true }) }).rows).toEqual(FIELD);
  expect(onPicture(many)).toMatchObject({
    rows: ["     ", ".....", "     "],
    parsed: { wallReport: { notes: [expect.stringContaining('If the layer "Sky" is floor')] } },
  });
});

test("what was passed over as no wall is told, and so are markers that players will see", () => {
  const layers = [middleRow("Collision", "#_m.."), middleRow("plants_nonblocking", "....#")];
  const { notes } = read(field(layers, [{ id: 3, properties: properties({ collides: false }) }])).parsed
    .wallReport;
  expect(notes).toEqual(
    [
      /no wall: tile 3 /,
      /blank tiles, which are no wall: tile 2 /,
      /"Collision" is visible/,
      /"plants_nonblocking" makes no walls/,
    ].map((words) => expect.stringMatching(words)),
  );
});

test("the pixels of a picture that may not be drawn leave no trace in the walls", () => {
  const content = field([middleRow("Walls", "_____")], [], {
    tilesets: [{ ...TILESET, image: "../set.png" }],
  });
  expect(read(content, { name: "maps/level.tmj" }).rows[1]).toBe("#####");
});

test("the two ends of a portal do not make a map a graph", () => {
  const ends = [point("", 0, 0, { to: { object: 2 } }), point("", 4, 2, { to: { object: 1 } })];
  expect(read(field([objects(ends)])).level.terrain.shape).toBe("square");
  const { level, parsed } = read(field([objects([...ends, point("", 4, 0, { to: { object: 1 } })])]));
  expect([level.terrain.shape, parsed.wallReport.notes]).toEqual([
    "waypoints",
    [expect.stringContaining("(id 1)")],
  ]);
});
