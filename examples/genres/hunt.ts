// One runner crosses a city unseen. Three hunters learn which tickets he uses, and every third turn where he is.
// Play it with: npm start -- --game examples/genres/hunt.ts
// biome-ignore format: a line for each name would be a tenth of the file
import { alternating, anyOf, defineCommand, defineGame, defineKind, type Entity, events, field, levelData,
  on, type PanelWidget, type Score, type Sense, variable, type World, won } from "takeback";
import { exitsFrom } from "takeback/space";

const LAST_TURN = 13;
const SHOWN_EVERY = 3;
const [COLUMNS, ROWS] = [8, 6];
const LINES = ["cab", "tram", "ferry"] as const;
const ICONS = { cab: "◆", tram: "▬", ferry: "≈" };

type Line = (typeof LINES)[number];

const stops = Array.from({ length: COLUMNS * ROWS }, (_, stop) => stop);

/** The city is a lattice of streets with some missing, two tram lines across it, and a ferry round its edge. */
function city(): Parameters<typeof levelData>[0] {
  const along = (kind: Line, route: readonly number[]): { from: number; to: number; kind: Line }[] =>
    route.slice(1).map((to, index) => ({ from: route[index] ?? to, to, kind }));
  const streets = stops.flatMap((stop) => [
    ...(stop % COLUMNS < COLUMNS - 1 && stop % 5 !== 2 ? along("cab", [stop, stop + 1]) : []),
    ...(stop + COLUMNS < stops.length && stop % 6 !== 4 ? along("cab", [stop, stop + COLUMNS]) : []),
  ]);
  const links = [
    ...streets,
    ...along("tram", [0, 10, 28, 37, 47]),
    ...along("tram", [40, 25, 28, 13, 7]),
    ...along("tram", [10, 25]),
    ...along("ferry", [16, 2, 5, 23, 45, 42, 16]),
  ];
  const points = stops.map((stop) => ({
    x: 3 * (stop % COLUMNS) + ((stop * 7) % 5) / 4,
    y: 3 * Math.floor(stop / COLUMNS) + ((stop * 3) % 4) / 3,
  }));
  const placements = [{ kind: "runner", at: 0 }, ...[10, 13, 37].map((at) => ({ kind: "hunter", at }))];
  return { terrain: { shape: "waypoints", points, links }, placements };
}

/** Where the runner last showed himself, and the tickets that he has used since. */
const lastSeen = variable.public<number | null>("lastSeen", null);
const trail = variable.public<readonly Line[]>("trail", []);

/** Everyone knows the city and where the hunters are. The runner is found only by stepping on his stop. */
const streetMap: Sense = {
  name: "map",
  covers: () => stops,
  strength: (_, other) => (other.side === "runner" ? 0 : 1),
};

const traveller = { player: true, points: 1, blocks: false, senses: [streetMap] };
const runner = defineKind("runner", {
  ...traveller,
  side: "runner",
  look: { colour: "#f08a5d", gear: ["mask"] },
});
const hunter = defineKind("hunter", { ...traveller, side: "hunters", look: { gear: ["hat"] } });

/** The hunters share theirs. */
const wallet = defineKind("wallet", {
  per: "side",
  offBoard: "own",
  fields: { cab: field.own(30), tram: field.own(8), ferry: field.own(0) },
});

/** The links from an actor's stop that it has a ticket for, and that lead to no hunter. */
function ridesFor(world: World, actor: Entity): { to: number; line: Line }[] {
  return exitsFrom(world.terrain, actor.at).flatMap(({ to, kind }) => {
    const line = LINES.find((each) => each === kind);
    return line && world.the(wallet, actor)[line] > 0 && world.at(to, hunter).length === 0
      ? { to, line }
      : [];
  });
}

const ride = defineCommand({
  label: "Ride",
  help: "Go one stop along a line, for a ticket of its kind.",
  by: anyOf("Traveller", [runner, hunter]),
  cost: 1,
  input(target) {
    const to = target.node(({ world, actor }) => ridesFor(world, actor).map((each) => each.to));
    const line = target.after({ to }).choice(({ world, actor }, { to }) =>
      ridesFor(world, actor)
        .filter((each) => each.to === to)
        .map(({ line }) => ({
          value: line,
          icon: ICONS[line],
          help: `${world.the(wallet, actor)[line]} left.`,
        })),
    );
    return { to, line };
  },
  execute({ world, actor, mark }, { to, line }) {
    mark({ type: "path", tone: "plan", nodes: [actor.at, to] });
    world.the(wallet, actor)[line] -= 1;
    actor.at = to;
    if (actor.side !== "runner") return;
    world.set(trail, [...world.get(trail), line]);
    world.announce({ type: "ticket", text: `The runner takes a ${line}.`, to: "everyone" });
  },
});

const sighting = on(events.turnBegan, (world, { sides }) => {
  if (!sides.includes("hunters") || world.turn % SHOWN_EVERY !== 2) return;
  for (const quarry of world.all(runner)) {
    world.reveal(quarry);
    world.set(lastSeen, quarry.at);
    world.set(trail, []);
    world.announce({ type: "sighting", text: "The runner has been seen.", to: "everyone", tone: "warning" });
  }
});

/** Where the runner can be, by what is public. */
function hideouts(view: World): number[] {
  const seen = view.get(lastSeen);
  let places = seen === null ? stops : [seen];
  for (const line of view.get(trail)) {
    const exits = places.flatMap((stop) => exitsFrom(view.terrain, stop));
    places = [...new Set(exits.filter(({ kind }) => kind === line).map(({ to }) => to))];
  }
  return places.filter((stop) => view.at(stop, hunter).length === 0);
}

/** By stop, how many rides the nearest hunter needs to get there. */
function ridesAway(world: World): Map<number, number> {
  const away = new Map(world.all(hunter).map(({ at }) => [at, 0]));
  // A map goes on to the entries that are added while it is read, so this is a breadth-first search.
  for (const [stop, rides] of away) {
    for (const { to, kind } of exitsFrom(world.terrain, stop))
      if (kind !== "ferry" && !away.has(to)) away.set(to, rides + 1);
  }
  return away;
}

/** The runner keeps his distance. The hunters close in on where he can be, and best of all step there. */
const score: Score = (draft, { side, view, plan }) => {
  const away = ridesAway(draft);
  if (side === "runner")
    return draft.all(runner).reduce((sum, { at }) => sum + (away.get(at) ?? 0), 0.1 * plan.length);
  const places = hideouts(view);
  const gaps = places.map((stop) => away.get(stop) || -2);
  const spread = draft.all(hunter).flatMap((each) => places.map((stop) => each.distanceTo(stop)));
  return (
    -gaps.reduce((sum, gap) => sum + gap, 0) - 0.05 * spread.reduce((sum, distance) => sum + distance, 0)
  );
};

function trailOf(world: World): PanelWidget {
  const used = world.get(trail).join(", ") || "none";
  return {
    type: "text",
    text: `The runner's tickets since ${world.get(lastSeen) === null ? "the start" : "he was seen"}: ${used}.`,
  };
}

export default defineGame({
  name: "hunt",
  help: [
    `One player runs, and up to three hunt. The hunters win by stepping on the runner's stop, and he wins by lasting ${LAST_TURN} turns.`,
    `Each ride takes a ticket. The hunters are told which one the runner used, and see him in turn 2 and every ${SHOWN_EVERY} turns after. Only he has tickets for the ferry.`,
  ],
  minPlayers: 2,
  turns: alternating(),
  linkKinds: { cab: { line: "solid" }, tram: { line: "ties" }, ferry: { line: "dashed" } },
  kinds: [runner, hunter, wallet],
  variables: { lastSeen, trail },
  commands: { ride },
  handlers: [sighting],
  levels: { city: levelData(city()) },
  setup(world) {
    Object.assign(world.the(wallet, { side: "runner" }), { cab: 10, tram: 3, ferry: 2 });
    const away = ridesAway(world);
    for (const quarry of world.all(runner))
      quarry.at = world.pick(stops.filter((stop) => (away.get(stop) ?? 0) >= 3));
  },
  score,
  panel: (view, viewer) => [
    {
      type: "objective",
      text: viewer.side === "runner" ? "Stay free" : "Catch the runner",
      done: false,
      main: true,
    },
    { type: "meter", label: "Turns left", value: Math.max(0, LAST_TURN + 1 - view.turn), max: LAST_TURN },
    ...LINES.map(
      (line) =>
        ({
          type: "counter",
          label: `Tickets: ${line}`,
          icon: ICONS[line],
          value: viewer.draft.the(wallet, viewer)[line],
        }) as const,
    ),
    trailOf(viewer.draft),
  ],
  scoreboard: (world) => [trailOf(world)],
  outcome(world) {
    if (world.all(runner).some(({ at }) => world.at(at, hunter).length > 0))
      return won("hunters", "The runner is caught.");
    return world.turn > LAST_TURN ? won("runner", "The runner has slipped away.") : undefined;
  },
});
