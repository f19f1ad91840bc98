import { action, defineBrain, defineKind, hearing, sight } from "takeback";
import { dig } from "takeback/kit";
import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import { mine, miner, troll } from "../../support/mine.ts";

const game = mine();
const WALL = `
  #######
  #@.#.1#
  #######`;
const DUG = 10;

test("a dig is drafted, can be walked through in the same plan, and is undone", () => {
  const play = scenario(game, WALL);
  const before = JSON.stringify(play.view());
  expect(play.queue("@", "move", { to: play.spot(1) })).toMatchObject({ code: "no-way" });
  expect(play.queue("@", "dig", { wall: DUG }).ok).toBe(true);
  expect(play.queue("@", "move", { to: play.spot(1) }).ok).toBe(true);
  expect(play.view().plannedGround).toEqual([{ at: DUG, ground: "floor" }]);
  expect(play.world.groundAt(DUG)).toEqual({ ground: "wall" });

  play.send({ type: "undo" });
  play.send({ type: "undo" });
  expect(JSON.stringify(play.view())).toBe(before.replace('"canRedo":false', '"canRedo":true'));

  play.send({ type: "redo" });
  play.send({ type: "redo" });
  expect(play.reload().endTurn().the("@").at).toBe(play.spot(1));
  expect(play.reload().world.groundAt(DUG)).toEqual({ ground: "floor" });
});

test("sight and sound follow the ground", () => {
  const play = scenario(game, WALL.replace("@.", ".@"));
  const reaches = () => [play.view().sight.includes(11), play.world.earshot(9, 4).has(11)];
  expect(reaches()).toEqual([false, false]);
  play.change((world) => world.setGround(DUG, { ground: "floor" }));
  expect(reaches()).toEqual([true, true]);
  play.change((world) => world.setGround(DUG, { ground: "wall" }));
  expect(reaches()).toEqual([false, false]);
});

test("flooded ground bars a kind, and raised ground costs more and stands higher", () => {
  const play = scenario(game, "@123");
  play.queue("@", "raise", { at: 1 });
  expect(play.preview("@", "move", { to: 2 })).toMatchObject({ cost: 4 });
  play.queue("@", "flood", { at: 2 });
  expect(play.queue("@", "move", { to: 2 })).toMatchObject({ message: "Water is barred to Miner 1." });
  expect(play.endTurn().world.terrain.graph.position(1).z).toBe(2);
});

test("another side learns of a change when it sees it, and is stopped by one that it has not", () => {
  const play = scenario(game, "@.1.......2R", { players: 2 });
  const before = play.view(1).ground;
  play.queue("@", "build", { at: 3 });
  play.endTurn();
  expect(play.view(1).ground).toEqual(before);
  expect(play.view(0).ground).not.toEqual(before);

  expect(play.queue("R", "move", { to: 3 }).ok).toBe(true);
  play.endTurn();
  expect(play.the("R").at).toBe(4);
  expect(play.view(1).log.at(-1).text).toBe("Rival 1 stops. A wall is in the way.");
  expect(play.view(1).ground).toEqual(play.view(0).ground);
});

test("a side knows what its own command did out of sight", () => {
  const play = scenario(game, "@.......1.");
  play.queue("@", "build", { at: 8 });
  expect(play.endTurn().queue("@", "move", { to: 8 })).toMatchObject({ code: "not-floor" });
});

const LOOP = `
  ###########
  #T.......1#
  #.#######.#
  #.........#
  ###########
  ####@######
  T = troll route=r
  route r = T 1`;

test("a brain walks on until it sees a new wall, and then goes round", () => {
  const play = scenario(game, LOOP).change((world) => world.setGround(19, { ground: "wall" }));
  const visited = [];
  for (let tick = 0; tick < 80 && play.the("T").at !== play.spot(1); tick++) {
    if (play.view().phase === "plan") play.send({ type: "endTurn" });
    visited.push(play.tick().the("T").at);
  }
  expect(visited).toContain(17);
  expect(visited).not.toContain(18);
  expect(visited.at(-1)).toBe(play.spot(1));
});

test("a blind brain feels the wall that it runs into, and knows the one that it digs", () => {
  const opening = dig();
  const mole = defineKind("mole", {
    symbol: "M",
    points: 4,
    brain: defineBrain({
      senses: [hearing()],
      run: action("tunnel", (agent) => {
        const ahead = agent.body.at + 1;
        const isWall = agent.world.groundAt(ahead).ground === "wall";
        return isWall
          ? agent.act(opening, { wall: ahead })
          : agent.act(game.commands.get("move"), { to: ahead });
      }),
    }),
  });
  const play = scenario(mine({ kinds: [miner, mole] }), "M.#.....\n########\n@.......");
  play.change((world) => world.setGround(3, { ground: "wall" })).endTurn(2);
  expect(play.the("M").at).toBeGreaterThan(3);
});

test("a plan that walls off a guard's shown way warns of it", () => {
  const play = scenario(game, "T...1\n..@..\nT = troll route=r\nroute r = T 1");
  play.queue("@", "build", { at: 3 });
  expect(play.view().entries[0].marks).toContainEqual(expect.objectContaining({ type: "label", at: 3 }));
});

test("a guard's shown way allows for a wall that the side sees and he does not", () => {
  const eye = defineKind("eye", { symbol: "@", player: true, senses: [sight({ range: 20 })] });
  const play = scenario(
    mine({ kinds: [eye, troll] }),
    "T..#..1\n...#...\n@......\nT = troll route=r\nroute r = 1",
  );
  const place = (kind, at) => play.change((world) => void Object.assign(world.all(kind)[0], { at }));
  place(troll, 2).change((world) => world.setGround(3, { ground: "floor" }));
  place(troll, 0).change((world) => world.setGround(3, { ground: "wall" }));
  const { marks } = play.view().entities.find(({ kind }) => kind === "troll");
  expect(marks.find(({ type }) => type === "path").nodes.at(-1)).toBe(play.endTurn().the("T").at);
});

test("a command at a wall that its side did not know of fails, and the side then knows", () => {
  const play = scenario(game, "@.......1.").change((world) => world.setGround(8, { ground: "wall" }));
  play.queue("@", "flood", { at: 8 });
  expect(play.endTurn().view().log.at(-1).text).toBe("Miner 1 stops. There is no floor there.");
  expect(play.queue("@", "flood", { at: 8 })).toMatchObject({ code: "not-floor" });
});

test("matches share a level's terrain until they change it, and again once it is as it was", () => {
  const [one, other] = [scenario(game, { level: "shaft" }), scenario(game, { level: "shaft" })];
  const shared = other.world.terrain;
  expect(one.world.terrain).toBe(shared);
  one.change((world) => world.setGround(DUG, { ground: "floor" }));
  expect([one.world.terrain === shared, other.world.groundAt(DUG).ground]).toEqual([false, "wall"]);
  one.change((world) => world.setGround(DUG, { ground: "wall" }));
  expect(one.world.terrain).toBe(shared);
});

test("a command that throws leaves the ground as it was", () => {
  const play = scenario(game, WALL);
  const botch = (world) => {
    world.setGround(DUG, { ground: "floor" });
    throw new Error("Botched.");
  };
  expect(() => play.change(botch)).toThrow("Botched.");
  expect(play.world.groundAt(DUG).ground).toBe("wall");
});

test.each([
  [{ ground: "lava" }, 'its ground is "floor", "wall" or "void", not "lava".'],
  [{ surface: "lava" }, 'the game has no surface "lava". Add it to `surfaces`.'],
  [{ weight: Infinity }, "its weight must be finite and 0 or more, not Infinity."],
  [{ height: "3" }, "its height must be finite"],
  [{ wall: true }, 'a cell has no "wall".'],
  ["floor", "say what changes"],
  [undefined, "say what changes"],
])("the change %j is refused with its cause", (change, cause) => {
  expect(() => scenario(game, WALL).change((world) => world.setGround(DUG, change))).toThrow(cause);
});

test("a game must say that its ground changes", () => {
  const play = scenario(mine({ ground: undefined }), WALL);
  expect(() => play.queue("@", "build", { at: 9 })).toThrow('Give the game `ground: "changing"`.');
  expect(() => mine({ ground: "dynamic" })).toThrow("There is: fixed, changing, unexplored.");
});

test("a dig offers only the walls that give way, on hexes too", () => {
  const commands = { dig: dig({ through: ({ surface }) => surface === "clay" }) };
  const play = scenario(mine({ commands, directions: 6 }), "###\n#@#\n###");
  expect(play.options("@", "dig")).toEqual([]);
  play.change((world) => world.setGround(5, { surface: "clay" }));
  expect(play.options("@", "dig").map(({ wall }) => wall)).toEqual([5]);
  expect(play.queue("@", "dig", { wall: 3 })).toMatchObject({ message: "That wall will not give way." });
});

test("a command of the kit that was not called is refused by name", () => {
  expect(() => mine({ commands: { dig } })).toThrow("dig: dig()");
});
