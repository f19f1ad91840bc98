// Two admirals hide their ships at the same time, and then take turns to shell each other's waters.
// Play it with: npm start -- --game examples/genres/fleet.ts
// biome-ignore format: a line for each name would be a tenth of the file
import { alternating, ascii, defineCommand, defineGame, defineKind, events, field, type Owner, on,
  type Score, type Sense, together, variable, type World, won } from "takeback";
import { linksFrom, surfaceAt } from "takeback/space";

const SIDES = ["west", "east"];
const LENGTHS = { galleon: 4, frigate: 3, corvette: 3, cutter: 2 };
const SHIPS = ["galleon", "frigate", "corvette", "cutter"] as const;
const WIDTH = 15;
/** From one cell of a ship to the next. */
const HEADINGS = { east: 1, south: WIDTH };

type Ship = (typeof SHIPS)[number];
type Heading = keyof typeof HEADINGS;

/** The ships that a side has yet to place. */
const docked = variable.own<readonly Ship[]>("docked", SHIPS);
/** Both sides' losses, such as "west cutter". */
const sunk = variable.public<readonly string[]>("sunk", []);

/** Each side's waters are a surface with its name. */
function watersOf({ terrain }: World, side: Owner["side"]): number[] {
  return Array.from({ length: terrain.graph.size }, (_, node) => node).filter(
    (node) => surfaceAt(terrain, node) === side,
  );
}

const enemyOf = ({ side }: Owner): string => (side === "west" ? "east" : "west");

const lookout: Sense = { name: "lookout", covers: ({ side }, world) => watersOf(world, side) };

/** A seat's own actor. Its points are the shots of one turn. */
const admiral = defineKind("admiral", { per: "seat", player: true, points: 3, senses: [lookout] });

/** One cell of a ship. Its pictures are in `fleet-art/`, and the looks stand in until they have loaded. */
const hull = defineKind("hull", {
  fields: {
    ship: field.own(""),
    end: field.own(false),
    hit: field.public(false),
    wrecked: field.public(false),
  },
  look: { shape: "box", colour: "#c9b48a" },
  lookWhen: { hit: { shape: "fire", colour: "#f5743c" }, wrecked: { shape: "barrier", colour: "#8d5b52" } },
});
const splash = defineKind("splash", { look: { shape: "disc", colour: "#d5ecff" } });

function cellsOf(ship: Ship, bow: number, heading: Heading): number[] {
  return Array.from({ length: LENGTHS[ship] }, (_, index) => bow + index * HEADINGS[heading]);
}

/** The headings along which a ship would lie in its side's waters, and on no other ship. */
function headingsFor(world: World, { side }: Owner, ship: Ship, bow: number): Heading[] {
  const isFree = (cell: number): boolean =>
    cell < world.terrain.graph.size && surfaceAt(world.terrain, cell) === side && world.at(cell).length === 0;
  return (["east", "south"] as const).filter((heading) => cellsOf(ship, bow, heading).every(isFree));
}

function berthsFor(world: World, owner: Owner, ship: Ship): number[] {
  return watersOf(world, owner.side).filter((bow) => headingsFor(world, owner, ship, bow).length > 0);
}

function launch(world: World, owner: Owner, ship: Ship, bow: number, heading: Heading): void {
  for (const [index, cell] of cellsOf(ship, bow, heading).entries()) {
    const facing = (heading === "east" ? 0 : 90) + (index === 0 ? 180 : 0);
    const end = index === 0 || index === LENGTHS[ship] - 1;
    Object.assign(world.spawn(hull, cell, owner), { ship, end, facing });
  }
  world.set(
    docked,
    world.get(docked, owner).filter((each) => each !== ship),
    owner,
  );
}

const place = defineCommand({
  label: "Place",
  help: "Pick a ship, the cell of its bow, and the way that it lies from there.",
  by: admiral,
  cost: 0,
  input(target) {
    const ship = target.choice(({ world, actor }) => world.get(docked, actor));
    const bow = target.after({ ship }).node(({ world, actor }, { ship }) => berthsFor(world, actor, ship));
    const heading = target
      .after({ ship, bow })
      .choice(({ world, actor }, { ship, bow }) =>
        headingsFor(world, actor, ship, bow).map((value) => ({ value, icon: value === "east" ? "→" : "↓" })),
      );
    return { ship, bow, heading };
  },
  execute({ world, actor, mark }, { ship, bow, heading }) {
    mark({ type: "area", tone: "plan", nodes: cellsOf(ship, bow, heading) });
    launch(world, actor, ship, bow, heading);
  },
});

/** What an admiral has left in dock is placed for him. */
const setSail = on(events.phaseBegan, (world, { phase }) => {
  for (const owner of phase === "battle" ? world.all(admiral) : []) {
    for (const ship of world.get(docked, owner)) {
      const bow = world.pick(berthsFor(world, owner, ship));
      launch(world, owner, ship, bow, world.pick(headingsFor(world, owner, ship, bow)));
    }
  }
});

const fire = defineCommand({
  label: "Fire",
  help: "Shell a cell of the enemy's waters. Commit to see what it hit before you aim the next.",
  by: admiral,
  cost: 1,
  input: (target) => ({
    at: target.node(({ world, actor }) =>
      watersOf(world, enemyOf(actor)).filter((cell) => world.at(cell).length === 0),
    ),
  }),
  execute({ world, onResolve }, { at }) {
    // A plan takes every shot for a miss, as it knows of no ship there.
    const [struck] = world.at(at, hull);
    if (!struck) return world.reveal(world.spawn(splash, at));
    struck.hit = true;
    // Whoever sees it knows its facing, which would tell where the rest of the ship lies.
    struck.facing = 0;
    onResolve(() => {
      const parts = world.all(hull).filter(({ side, ship }) => side === struck.side && ship === struck.ship);
      const sinks = parts.every(({ hit }) => hit);
      for (const part of sinks ? parts : [struck]) {
        part.wrecked = sinks;
        world.reveal(part);
      }
      if (sinks) world.set(sunk, [...world.get(sunk), `${struck.side} ${struck.ship}`]);
      const text = sinks ? `The ${struck.side}ern ${struck.ship} sinks.` : `A hit in the ${struck.side}.`;
      world.announce({ type: "hit", text, at, to: "everyone", tone: "danger" });
    });
  },
});

function afloat(world: World, side: string): number {
  return SHIPS.filter((ship) => !world.get(sunk).includes(`${side} ${ship}`)).length;
}

/** Every ship placed is worth something, and so is every shot: most next to a fire, and then on every other cell. */
const score: Score = (draft, { view, plan, ...owner }) => {
  const isBurning = (cell: number): boolean =>
    view.at(cell, hull).some(({ hit, wrecked }) => hit && !wrecked);
  const worthOf = (cell: number): number => {
    const fires = [...linksFrom(view.terrain.graph, cell).keys()].filter(isBurning);
    const inLine = fires.some((next) => isBurning(2 * next - cell));
    return 1 + (cell % 2) + (fires.length > 0 ? 4 : 0) + (inLine ? 4 : 0);
  };
  const shots = plan.flatMap(({ command: { at } }) => (typeof at === "number" ? at : []));
  // One shot at a time, as each tells where to aim the next.
  return (shots[0] === undefined ? 0 : worthOf(shots[0])) - draft.get(docked, owner).length;
};

export default defineGame({
  name: "fleet",
  help: [
    "Hide four ships in your waters, and sink the enemy's four before he sinks yours.",
    "Both admirals place their ships at the same time. Any that you leave in dock are placed for you. Then each has three shots a turn.",
  ],
  minPlayers: 2,
  seats: SIDES,
  turns: alternating(),
  phases: {
    deploy: {
      help: "Place your ships, and end the turn.",
      turns: together({ ticks: 1 }),
      commands: ["place"],
      next: "battle",
    },
    battle: { help: "Fire three shots a turn.", commands: ["fire"] },
  },
  surfaces: {
    west: { symbol: "w", label: "Western waters", colour: "#2f6496", pattern: "waves" },
    east: { symbol: "e", label: "Eastern waters", colour: "#2b7a80", pattern: "waves" },
  },
  assets: new URL("fleet-art/", import.meta.url),
  kinds: [admiral, hull, splash],
  variables: { docked, sunk },
  commands: { place, fire },
  handlers: [setSail],
  levels: { strait: ascii("wwwwwww#eeeeeee\n".repeat(7)) },
  score,
  panel(view, viewer) {
    const { draft, side } = viewer;
    const actor = draft.the(admiral, viewer).id;
    const cards = draft.get(docked, viewer).map((ship) => ({
      label: ship,
      badge: `${LENGTHS[ship]} cells`,
      command: { type: "place", actor, ship },
    }));
    return [
      { type: "objective", text: "Sink the enemy's fleet", done: false, main: true },
      ...(view.phase === "deploy" ? [{ type: "cards", label: "In dock", cards } as const] : []),
      { type: "counter", label: "Your ships", value: afloat(view, side) },
      { type: "counter", label: "Enemy ships", value: afloat(view, enemyOf(viewer)), side: enemyOf(viewer) },
    ];
  },
  scoreboard: (world) =>
    SIDES.map((side) => ({ type: "counter", label: "Ships", value: afloat(world, side), side })),
  outcome(world) {
    const winner = SIDES.find((side) => afloat(world, enemyOf({ side })) === 0);
    return winner === undefined ? undefined : won(winner, `The ${winner} rules the strait.`);
  },
});
