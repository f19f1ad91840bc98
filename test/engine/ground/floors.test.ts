import {
  alternating,
  anything,
  ascii,
  defineKind,
  events,
  generated,
  initiative,
  live,
  on,
  together,
  variable,
} from "takeback";
import { shiftChange } from "takeback/kit";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { Match } from "../../../src/server/engine/match.ts";
import { setupFor } from "../../../src/server/testing/match-setup.ts";
import { lamp, mine, miner, rival, stairs, troll } from "../../support/mine.ts";

const CELLAR = "#####\n#.@.#\n#@..#\n#####";
const TOP = "#########\n#@>l.#@T#\n#########";

const onStairs = (world) => world.all(miner).filter(({ at }) => world.at(at, stairs).length > 0);

const tower = (changes = {}) =>
  mine({
    levels: { top: ascii(TOP), cellar: ascii(CELLAR, { later: true }) },
    nextFloor: (world) =>
      onStairs(world).length > 0 ? { level: "cellar", keep: onStairs(world) } : undefined,
    ...changes,
  });

function descended(game, prepare = (_) => undefined) {
  const play = scenario(game, TOP).change(prepare);
  play.queue("miner@10:0", "move", { to: 11 });
  return play.endTurn();
}

test("the next floor has those whom the game keeps, with what they hold, and nothing else of the last", () => {
  const play = descended(tower(), (world) => {
    const [first] = world.at(10, miner);
    first.gold = 3;
    world.give(first, world.all(lamp)[0]);
    world.setGround(12, { ground: "wall" });
  });
  const things = (entities) => entities.map(({ kind, at }) => `${kind.name ?? kind} ${at}`);
  expect([play.world.floor, play.world.level, play.world.turn]).toEqual([2, "cellar", 2]);
  expect(things(play.world.all())).toEqual(["lamp 7", "miner 7"]);
  expect(things(play.view().entities)).toEqual(["lamp 7", "miner 7"]);
  expect(play.the("miner")).toMatchObject({ gold: 3, points: 8 });
  expect(play.view()).toMatchObject({
    floor: { number: 2, level: "cellar", terrain: { width: 5 } },
    ground: [],
  });
  expect(play.queue("miner", "move", { to: 12 }).ok).toBe(true);
  expect(play.reload().endTurn().the("miner").at).toBe(12);
});

test.each([together(), alternating(), live(), initiative(anything, () => 0)])(
  "under $name, the last step is seen before the floor changes, and the match reloads at every tick",
  (turns) => {
    const play = scenario(tower({ turns }), "@>");
    const { turn } = play.view().seats[0];
    play.queue("@", "move", { to: 1 });
    play.send({ type: "endTurn" });
    const seen = [];
    for (let tick = 0; tick < 6 && play.world.floor === 1; tick++) {
      const { floor, entities } = play.reload().tick().view();
      seen.push(`${floor.number} ${entities.find(({ kind }) => kind === "miner").at}`);
    }
    expect(seen.slice(-2)).toEqual(["1 1", "2 7"]);
    play.tick(turns.realTime ? 0 : 5);
    expect(play.view().seats[0].turn).toBeGreaterThan(turn);
    expect(play.queue("miner", "wait").ok).toBe(true);
  },
);

test.each([together(), alternating(), live(), initiative(anything, () => 0)])(
  "under $name, a floor that falls due as a turn begins is entered with no turn lost",
  (turns) => {
    const nextFloor = (world) =>
      world.turn === 2 && world.floor === 1 ? { level: "cellar", keep: world.all(miner) } : undefined;
    const play = scenario(tower({ turns, nextFloor }), "@.")
      .endTurn()
      .tick(turns.realTime ? 1 : 0);
    expect([play.world.floor, play.world.turn, play.queue("miner", "wait").ok]).toEqual([2, 2, true]);
  },
);

test("variables and sole entities stay, and `floorBegan` comes before anyone perceives", () => {
  const visited = variable.public<readonly string[]>("visited", []);
  const purse = defineKind("purse", { per: "side", offBoard: "own" });
  const begin = on(events.floorBegan, (world, { floor, level }) => {
    world.set(visited, [...world.get(visited), `${floor} ${level}`]);
    for (const each of world.all(miner)) each.gold += 1;
  });
  const kinds = [miner, troll, stairs, lamp, purse];
  const view = descended(tower({ kinds, variables: { visited }, handlers: [begin] })).view();
  expect(view.variables.visited).toEqual(["1 scenario", "2 cellar"]);
  expect([view.offBoard.length, view.entities[0].fields.gold]).toEqual([1, 2]);
});

test("those with no start of their own arrive beside the others, and a brain starts afresh", () => {
  const nextFloor = (world) =>
    onStairs(world).length > 0
      ? { level: "cellar", keep: world.all().filter((each) => !each.is(stairs)) }
      : undefined;
  const play = descended(tower({ nextFloor }));
  expect(play.world.all(miner).map(({ at }) => at)).toEqual([7, 11]);
  expect(new Set(play.world.all().map(({ at }) => at)).size).toBe(4);
  expect(play.world.all().map(({ at }) => play.world.groundAt(at).ground)).toEqual(Array(4).fill("floor"));
  expect(play.endTurn(2).world.floor).toBe(2);
});

test("a side's ids on a new floor do not tell whom else the game kept", () => {
  const idsIf = (keepsRival) => {
    const levels = { top: ascii(TOP), cellar: ascii("@T#####R", { later: true }) };
    const nextFloor = (world) =>
      world.floor === 1
        ? {
            level: "cellar",
            keep: world.all(keepsRival ? anything : miner).filter((each) => each.is(miner) || each.is(rival)),
          }
        : undefined;
    return scenario(tower({ levels, nextFloor }), "@TR").endTurn().view();
  };
  expect(idsIf(true)).toEqual(idsIf(false));
});

test("a generated floor follows from the seed, its number and the game's options", () => {
  const hall = generated(
    (random, { floor, options }) =>
      `@${".".repeat(floor + (options?.more ?? 0))}${"#".repeat(random() * 50)}`,
  );
  const game = tower({
    levels: { hall },
    nextFloor: (world) => ({ level: "hall", keep: world.all(miner), options: { more: 10 } }),
  });
  const floorsOf = (seed) => {
    const play = scenario(game, { level: "hall" }, { seed });
    return [1, 2, 3].map(() => [play.world.terrain.data.cells, play.endTurn()][0]);
  };
  expect(floorsOf(1)).toEqual(floorsOf(1));
  expect(floorsOf(1)).not.toEqual(floorsOf(2));
  expect(floorsOf(1).map((cells) => cells.replaceAll("#", "").length)).toEqual([2, 13, 14]);
});

test.each([
  [{ level: "attic", keep: [] }, 'There is no level "attic". There is: top, cellar.'],
  [{ level: "cellar" }, "`nextFloor` must say who comes along"],
  [{ level: "cellar", keep: [miner] }, "by a list of entities"],
  [{ level: "cellar", keep: [undefined] }, "by a list of entities"],
  [{ level: "cellar", keep: [], options: { when: new Date(0) } }, "The options of a floor"],
])("the answer %j is reported once a turn, and the match goes on as usual", (answer, cause) => {
  for (const turns of [together(), alternating(), initiative(anything, () => 0)]) {
    const faults = [];
    const { context } = setupFor(tower({ turns, nextFloor: () => answer }), {});
    const match = Match.start({ ...context, onFault: (error) => faults.push(error.message) }, "1", 1);
    const settle = () => {
      while (match.resolving) match.tick();
    };
    settle();
    const actor = match.frame("miners").order?.active ?? "miner-1";
    match.apply(0, { type: "queue", command: { type: "move", actor, to: 13 } });
    match.timeUp();
    settle();
    expect([faults[0], faults.length <= 2]).toEqual([expect.stringContaining(cause), true]);
    expect([match.world.floor, match.world.at(13, miner).length, match.mayPlan(0)]).toEqual([1, 1, true]);
  }
});

test("a floor's end ages effects as a turn's does, and no id is given on two floors", () => {
  const ids = [];
  const spawning = on(events.floorBegan, (world) => void ids.push(world.spawn(lamp, 7).id));
  const play = descended(tower({ turns: alternating(), handlers: [spawning] }), (world) =>
    world.at(10, miner)[0].afflict("pushed", 12),
  );
  expect([new Set(ids).size, play.the("miner").suffers("pushed")]).toEqual([2, false]);
});

test("the kit's shift counts from the start of each floor", () => {
  const handlers = [shiftChange({ who: troll, everyTurns: 3 })];
  const play = scenario(tower({ handlers }), TOP).endTurn();
  play.queue("miner@10:0", "move", { to: 11 });
  expect(
    play
      .endTurn(4)
      .view()
      .log.map(({ turn }) => turn),
  ).toEqual([6]);
});

test.each([
  ["~@.", [1, 2]],
  ["..#@#~.", [1, 3]],
])("one who finds no start in %s gets a cell of its own that it can stand on", (drawing, nodes) => {
  const levels = { top: ascii(TOP), cellar: ascii(drawing, { later: true }) };
  const nextFloor = (world) =>
    onStairs(world).length > 0 ? { level: "cellar", keep: world.all(miner) } : undefined;
  const play = descended(tower({ levels, nextFloor }), (world) => {
    if (world.all(miner).length < 2) world.spawn(miner, 13);
  });
  expect(
    play.world
      .all(miner)
      .map(({ at }) => at)
      .sort(),
  ).toEqual(nodes);
});
