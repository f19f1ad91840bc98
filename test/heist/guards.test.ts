import { scenario } from "takeback/testing";
import { expect, test } from "vitest";
import heist from "../../src/server/games/heist/index.ts";

const guardIn = (play) => play.view().entities.find(({ kind }) => kind === "guard");

/** The nodes that an actor stands on during one turn, each stay once. */
function stepsOf(play, who) {
  const stops = [play.the(who).at];
  play.send({ type: "endTurn" });
  for (let tick = 0; tick < 12; tick++) stops.push(play.tick().the(who).at);
  return stops.filter((node, index) => node !== stops[index - 1]);
}

test("a guard walks his route in a loop, four steps a turn", () => {
  const play = scenario(heist, "@#G...1\nG = guard route=hall\nroute hall = G 1");
  expect([stepsOf(play, "G"), stepsOf(play, "G")]).toEqual([
    [2, 3, 4, 5, 6],
    [6, 5, 4, 3],
  ]);
});

test("a guard in sight shows his next turn, and keeps to it", () => {
  const play = scenario(
    heist,
    `
    ###########
    #1.......2#
    #.###.###.#
    #G.......3#
    #####+#####
    #####@#####
    G = guard route=round facing=east
    route round = G 3 2 1`,
  );
  play.queue("@", "peek", { door: play.the("door") });
  let shown = 0;
  for (let turn = 0; turn < 12; turn++) {
    const path = guardIn(play)?.marks.find(({ type }) => type === "path");
    const steps = stepsOf(play, "G");
    if (path) expect(steps).toEqual(path.nodes);
    if (path) shown++;
  }
  expect(shown).toBeGreaterThan(2);
  expect(play.trace("G")).toEqual([]);
});

test("a guard sees only within his cone", () => {
  const facing = (way) => scenario(heist, `@..G\nG = guard facing=${way}`).endTurn().the("G").emote;
  expect(["west", "north", "east"].map(facing)).toEqual(["!", null, null]);
});

test("a guard walks to a noise that he could not see, looks around, and returns to his post", () => {
  const play = scenario(heist, "1..G..#@");
  play.noiseAt(1).endTurn();
  expect(play.the("G")).toMatchObject({ at: play.spot(1), emote: "?" });
  expect(play.endTurn(3).the("G")).toMatchObject({ at: play.spot("G"), facing: 0, emote: null });
  expect(play.trace("G")).toEqual(["calm -> curious", "curious -> calm"]);
});

test("a door's creak draws a guard, and the plan shows how far it will carry", () => {
  const play = scenario(heist, "@+.G\n#.##");
  const { marks } = play.preview("@", "open", { door: play.the("door") });
  expect(marks[0].nodes).toContain(play.spot("G"));
  play.queue("@", "open", { door: play.the("door") });
  expect(play.endTurn().trace("G")[0]).toBe("calm -> curious");
});

test("only a guard who was alert when the turn began can capture", () => {
  const play = scenario(heist, "@.G\n.##\nG = guard facing=east");
  play.queue("@", "move", { to: 1 });
  play.noiseAt("@").endTurn();
  expect([play.the("G").emote, play.the("@").captive]).toEqual(["!", false]);
  expect(play.endTurn().outcome).toEqual({ winners: [], text: "The whole crew was captured." });
});

test("a guard who loses sight of a thief goes to where he last saw him, not to where he is", () => {
  const play = scenario(heist, "G....@#\n#####.#\n1.....#");
  play.change(() => Object.assign(play.the("@"), { at: play.spot(1) })).endTurn(2);
  expect(play.the("G").at).toBe(play.spot("@"));
});

test("a shout brings a colleague", () => {
  const play = scenario(heist, "@.G.\n###.\nB...\nG = guard facing=west\nB = guard facing=west");
  expect(play.endTurn().trace("B")[0]).toBe("calm -> curious");
});

test("a guard opens a door on his way, and walks round a locked one", () => {
  const walked = (door) =>
    scenario(heist, `G+1#@\n...##\n+ = ${door}\nG = guard route=r\nroute r = 1`).endTurn(2);
  expect(walked("door").the("door").open).toBe(true);
  expect(walked("door locked").the("G").at).toBe(2);
});

test("a guard who is locked in gives up, and the turn ends", () => {
  const play = scenario(heist, "G.+1#@\n+ = door locked");
  play.noiseAt(1).endTurn();
  expect(play.trace("G")).toEqual(["calm -> curious", "curious -> calm"]);
  expect(play.view().seats[0].turn).toBe(2);
});

test.each([1, 2, 3, 4])("two guards who meet in a corridor get past each other (seed %i)", (seed) => {
  const legend = "A = guard route=east\nB = guard route=west facing=west\nroute east = 2\nroute west = 1";
  const play = scenario(heist, `1A....B2#@\n${legend}`, { seed }).endTurn(3);
  expect([play.the("A").at, play.the("B").at]).toEqual([play.spot(2), play.spot(1)]);
});
