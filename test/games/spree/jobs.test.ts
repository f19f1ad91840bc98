import { door } from "takeback/kit";
import { expect, test } from "vitest";
import { closeCalls, isAtFence, job, run } from "../../../src/server/games/spree/state.ts";
import {
  ALARM_STEPS,
  COURIER,
  DIFFICULTIES,
  FEE,
  HEAT,
  SAFES,
} from "../../../src/server/games/spree/tuning.ts";
import { drawn, kindsIn, logOf, textsOf } from "./support.ts";

const goalsOf = (play) => play.view().panel.filter(({ type }) => type === "objective");

test("the crew knows where its goals are, but not the walls, doors or guards between", () => {
  const play = drawn("@#+G*b$E");
  expect(kindsIn(play).sort()).toEqual(["breaker", "coin", "driller", "exit", "loot", "safe"]);
});

test("the vault unlocks once both breakers are off, and its loot raises the alarm", () => {
  const play = drawn("A@....@B\n###L####\n###*####\nA = breaker\nB = breaker\nL = door locked");
  play.queue("driller", "cut", { breaker: play.the("A") });
  expect(play.endTurn().the("L").locked).toBe(true);
  expect(goalsOf(play)[0]).toMatchObject({ text: "Cut the power at both breakers (1/2)", done: false });
  play.queue("hacker", "cut", { breaker: play.the("B") });
  expect(play.queue("driller", "open", { door: play.the("L") }).ok).toBe(true);
  play.queue("driller", "take", { item: play.the("loot") });
  expect(goalsOf(play.endTurn()).map(({ done }) => done)).toEqual([true, true, false]);
  expect(play.world.the(job).heat).toBe(2 + HEAT.vault);
});

test("a job pays its fee and the bags of those who get out, and the fence follows at once", () => {
  const play = drawn("$@*E.\n#####\nS@...\nS = safe");
  play.queue("driller", "crack", { safe: play.the("$") });
  play.queue("hacker", "crack", { safe: play.the("S") });
  play.queue("driller", "take", { item: play.the("loot") });
  expect(play.queue("driller", "leave")).toMatchObject({ code: "too-far" });
  play.queue("driller", "move", { to: play.spot("E") });
  play.queue("driller", "leave");
  expect(textsOf(play)).toContain("Leaving now leaves Hacker 1 behind.");
  expect(isAtFence(play.endTurn().world)).toBe(true);
  expect(play.world.the(run).cash).toBe(FEE.first + SAFES.safe.value);
  expect(kindsIn(play)).not.toContain("loot");
});

test("a prisoner is commanded by the player who frees him, and the job is done only if he gets out", () => {
  const begin = () => {
    const play = drawn("E@..\n.@.1\nzone prisoner = 1 1", ["driller", "hacker"], { players: 2 });
    play.change((world) => Object.assign(world.the(run), { jobs: ["rescue"] }));
    expect(kindsIn(play)).toContain("cell");
    play.queue("hacker", "free", { captive: play.the("prisoner") });
    play.queue("hacker", "move", { to: 4 });
    return play.endTurn();
  };
  const left = begin();
  expect(left.the("prisoner").seat).toBe(1);
  left.queue("driller", "leave");
  expect(left.endTurn().world.the(run).botched).toBe(1);

  const brought = begin();
  brought.queue("prisoner", "move", { to: 5 });
  brought.queue("driller", "leave");
  expect(brought.endTurn().world.the(run)).toMatchObject({ botched: 0, cash: FEE.first });
});

const TAIL = "@......C..#1\nC = courier facing=east\nzone stash = 1 1";

test("a courier who is kept in sight gives his stash away", () => {
  const play = drawn(TAIL).endTurn(COURIER.turns - 1);
  expect(kindsIn(play)).toContain("trail");
  expect(kindsIn(play)).not.toContain("loot");
  expect(kindsIn(play.endTurn())).toContain("loot");
  expect(play.the("loot").at).toBe(play.spot(1));
});

test("out of sight only his trail shows, and no turn counts", () => {
  const play = drawn("@#..C").endTurn(2);
  expect(play.world.the(job).tailed).toBe(0);
  expect(kindsIn(play)).toContain("trail");
  expect(kindsIn(play)).not.toContain("courier");
  play.change((world) => Object.assign(world.the(job), { tailed: COURIER.turns }));
  expect(kindsIn(play.endTurn())).not.toContain("trail");
});

test("alarming the courier undoes some of the tailing", () => {
  const play = drawn(TAIL).endTurn(COURIER.setback + 1);
  play.change(() => Object.assign(play.the("driller"), { at: 9 }));
  expect(play.endTurn().world.the(job).tailed).toBe(1);
});

test("each step of the alarm comes when the panel said, a turn after its warning, and brings its guards", () => {
  const play = drawn("@#1.2\nroute arrival1 = 1 2\nzone arrival1 = 1 1");
  const { heatPerStep } = DIFFICULTIES.easy;
  const police = (ALARM_STEPS.length + 1) * heatPerStep + 1;
  expect(textsOf(play)[0]).toBe(
    `In ${heatPerStep + 1} turns another guard arrives. Police in ${police} turns.`,
  );
  play.endTurn(heatPerStep);
  expect([textsOf(play)[0], logOf(play).at(-1)]).toEqual(Array(2).fill("Next turn: another guard arrives."));
  const arrivals = () => play.world.all().filter(({ side }) => side === "guards").length;
  expect(arrivals()).toBe(0);
  play.endTurn();
  expect(arrivals()).toBe(ALARM_STEPS[0].arrivals.length);
  expect(play.endTurn(police - heatPerStep - 2).outcome).toBe(null);
  expect(play.endTurn().outcome?.text).toMatch(/^The police/);
});

test("being spotted hastens the alarm once a turn, however many shout", () => {
  const play = drawn("A..@..B\nA = guard facing=east\nB = guard facing=west").endTurn();
  expect(play.world.the(job).heat).toBe(1 + HEAT.spotted);
});

test("the police leave those at the exit to get away", () => {
  const play = drawn("E@.....@");
  play.change((world) => Object.assign(world.the(job), { alarm: ALARM_STEPS.length, isWarned: true }));
  expect(isAtFence(play.endTurn().world)).toBe(true);
  expect([play.the("driller").captive, play.the("hacker").captive]).toEqual([false, true]);
});

test("a guard who knows of a thief at his side turns to capture him, whatever else he hears", () => {
  const play = drawn("#@#\n#G1\n###\nG = guard facing=north").endTurn();
  play.change(() => Object.assign(play.the("G"), { facing: 0 })).noiseAt(1);
  expect(play.endTurn().outcome?.text).toBe("No thief is left free.");
});

test("a guard who arrives and a stash both break down a barricade", () => {
  const barricaded = (play) =>
    play.change((world) => world.setGround(play.spot(1), { ground: "wall", surface: "weak" }));
  const street = barricaded(drawn("@#1.2\nroute arrival1 = 1 2\nzone arrival1 = 1 1"));
  street.change((world) => Object.assign(world.the(job), { isWarned: true })).endTurn();
  const tail = barricaded(drawn(TAIL)).endTurn(COURIER.turns);
  const groundUnder = (play, kind) => play.world.groundAt(play.the(kind).at).ground;
  expect([groundUnder(street, "guard"), groundUnder(tail, "loot")]).toEqual(["floor", "floor"]);
});

test("a guard who finds a colleague down blames nobody, and hides no sighting later in that turn", () => {
  const begin = () => {
    const play = drawn("1~.@...A..B\nA = guard facing=east\nB = guard facing=east");
    return play.change(() => play.the("B").afflict("stunned", 5));
  };
  const pinsOf = (play) => {
    let pins = [];
    play.change((world) => {
      pins = world.get(closeCalls).map(({ text }) => text);
    });
    return pins;
  };
  const quiet = begin().endTurn();
  expect(logOf(quiet)).toContain("Somebody calls for help: the alarm comes 1 turn sooner.");
  expect([pinsOf(quiet), quiet.world.the(job).spottedIn]).toEqual([[], 0]);

  const tripped = begin();
  for (const to of [4, 3, 1]) tripped.queue("driller", "move", { to });
  expect(pinsOf(tripped.endTurn())).toEqual(["Turn 1: Driller was spotted by a tripwire."]);
  expect(logOf(tripped)).toContain("Somebody calls for help: the alarm comes 1 turn sooner.");
  expect(tripped.world.the(job).heat).toBe(1 + HEAT.spotted);
});

test("a sighting is blamed on the thief in front of the guard, and not on a nearer one behind him", () => {
  const play = drawn("@G..@\nG = guard facing=east").endTurn();
  play.resign();
  expect(play.outcome.summary.at(-1).pins.map(({ text }) => text)).toEqual([
    "Turn 1: Hacker was spotted by a guard.",
  ]);
});

test("the job goes on if the thief who said Leave walks away from the exit", () => {
  const play = drawn("E@..1");
  play.queue("driller", "leave");
  play.queue("driller", "move", { to: play.spot(1) });
  expect(textsOf(play)).toContain("The crew cannot leave with no thief at the exit.");
  expect(logOf(play.endTurn())).toContain("No thief is at the exit, so the crew stays.");
  expect([play.outcome, play.world.the(job).isLeaving, play.world.the(job).heat]).toEqual([null, false, 1]);
});

const noticingIn = (play): string[] => logOf(play).filter((text) => text.includes("notices"));

test.each([
  ["the courier, whom it only speeds on his way", "courier", []],
  ["a guard, who wonders at it", "guard", ["Guard 1 notices Door."]],
])("whether the log tells of a door that was left open: %s", (_, kind, lines) => {
  const play = drawn(`@..A.+.....1\nA = ${kind} route=r facing=south\nroute r = 1`);
  play.change((world) => Object.assign(world.all(door)[0], { open: true, ajar: true }));
  expect(noticingIn(play.endTurn())).toEqual(lines);
});

test("a dog that the courier holds up is not said to notice his trail", () => {
  const play = drawn("@...D.C..1\nD = dog route=r facing=east\nC = courier facing=east\nroute r = 1");
  expect(noticingIn(play.endTurn(3))).toEqual([]);
  expect(kindsIn(play)).toEqual(expect.arrayContaining(["dog", "courier", "trail"]));
});
