import { expect, test } from "vitest";
import spree from "../../../src/server/games/spree/index.ts";
import { disguised } from "../../../src/server/games/spree/kinds.ts";
import { job, run } from "../../../src/server/games/spree/state.ts";
import { ABILITIES, CREW, GEAR, HEAT, PERKS, SAFES, STUN } from "../../../src/server/games/spree/tuning.ts";
import { drawn, kindsIn, logOf, withPerk } from "./support.ts";

const FACING_AWAY = "G = guard facing=east";
const FACING_US = "G = guard facing=west";

function stocked(map: string, ware: string) {
  return drawn(map).change((world) => Object.assign(world.the(run), { gear: [ware] }));
}

test("each specialist has two or three abilities that no other has", () => {
  for (const name of ["driller", "hacker", "grifter", "bruiser"]) {
    const own = spree.info.commands.filter(({ kinds }) => kinds?.join() === name);
    expect([2, 3]).toContain(own.length);
  }
  expect(drawn("@@").queue("driller", "scan").ok).toBe(false);
});

test("the driller drills weak walls only, blasts any but steel for a charge, and builds one", () => {
  const play = drawn("#####\n#.@.#\n#####");
  play.change((world) => {
    world.setGround(2, { surface: "weak" });
    world.setGround(12, { surface: "steel" });
  });
  const { charges } = play.the("driller");
  expect(play.queue("driller", "drill", { wall: 1 }).ok).toBe(false);
  expect(play.queue("driller", "blast", { wall: 12 }).ok).toBe(false);
  play.queue("driller", "drill", { wall: 2 });
  play.queue("driller", "barricade", { at: 6 });
  play.queue("driller", "blast", { wall: 9 });
  const { world } = play.endTurn();
  expect([2, 6, 9].map((node) => world.groundAt(node).ground)).toEqual(["floor", "wall", "floor"]);
  expect([play.the("driller").charges, world.the(job).heat]).toEqual([charges - 2, 1 + HEAT.blast]);
});

test("a turned camera shows the crew what it sees, and calls nobody", () => {
  const play = drawn(`@...c\n####.\n####.\n####G\nc = camera facing=east\nG = guard facing=south`, [
    "hacker",
  ]);
  expect(kindsIn(play)).not.toContain("guard");
  play.queue("hacker", "hack", { device: play.the("c") });
  expect(kindsIn(play.endTurn(4))).toEqual(expect.arrayContaining(["eye", "guard"]));
  expect(play.world.the(job).spottedIn).toBe(0);
});

test("a scan shows doors and guards behind a wall, and only once the turn plays out", () => {
  const play = drawn("@#.+G", ["hacker"]);
  play.queue("hacker", "scan");
  expect(kindsIn(play)).not.toContain("door");
  expect(kindsIn(play.endTurn())).toEqual(expect.arrayContaining(["door", "guard"]));
});

test("a lure draws a guard", () => {
  const play = drawn(`@#####\n.1..G.\n${FACING_AWAY}`, ["hacker"]);
  play.queue("hacker", "lure", { at: play.spot(1) });
  expect(play.endTurn().trace("G")).toContain("calm -> curious");
});

test("a disguise fools a guard until it wears off, and never a dog", () => {
  const play = drawn(`@....1..G\n${FACING_US}`, ["grifter"]);
  play.queue("grifter", "disguise");
  play.queue("grifter", "move", { to: play.spot(1) });
  expect(play.endTurn(1 + ABILITIES.disguise.turns).trace("G")).not.toContain("calm -> alert");
  expect(play.the("grifter").suffers(disguised)).toBe(false);
  expect(play.endTurn().the("G").emote).toBe("!");

  const kennel = drawn("@..1d", ["grifter"]);
  kennel.queue("grifter", "disguise");
  kennel.queue("grifter", "move", { to: kennel.spot(1) });
  expect(kennel.endTurn().the("d").emote).toBe("!");
});

test("a bribe sends a guard home, and the next costs more", () => {
  const play = drawn("A@B\nA = guard facing=west\nB = guard facing=east", ["grifter"]);
  play.change((world) => Object.assign(world.the(run), { cash: 2 * ABILITIES.bribe.price }));
  play.queue("grifter", "bribe", { victim: play.the("A") });
  expect(play.queue("grifter", "bribe", { victim: play.the("B") })).toMatchObject({ code: "poor" });
  expect(kindsIn(play.endTurn()).filter((kind) => kind === "guard")).toHaveLength(1);
});

test("a takedown needs no charge, but a guard who is not alert and no enforcer", () => {
  const play = drawn(`X@G\nX = enforcer facing=west\n${FACING_AWAY}`, ["bruiser"]);
  const { charges } = play.the("bruiser");
  expect(play.queue("bruiser", "takedown", { victim: play.the("X") })).toMatchObject({ code: "too-tough" });
  play.queue("bruiser", "takedown", { victim: play.the("G") });
  expect([play.endTurn().the("G").suffers("stunned"), play.the("bruiser").charges]).toEqual([true, charges]);

  const seen = drawn(`@.G\n${FACING_US}`, ["bruiser"]).endTurn();
  expect(seen.queue("bruiser", "takedown", { victim: seen.the("G") })).toMatchObject({ code: "alert" });
});

test("the bruiser smashes a tripwire without setting it off", () => {
  const play = drawn("@.~.1", ["bruiser"]);
  play.queue("bruiser", "smash", { device: play.the("~") });
  play.queue("bruiser", "move", { to: play.spot(1) });
  expect([play.endTurn().the("bruiser").at, play.world.the(job).spottedIn]).toEqual([play.spot(1), 0]);
});

test("smoke stops sight until it clears, and is used up", () => {
  const play = stocked(`@....G\n${FACING_AWAY}`, "smoke");
  const seesGuard = (): boolean =>
    play.view().entities.some(({ kind, remembered }) => kind === "guard" && !remembered);
  play.queue("driller", "smoke", { at: 2 });
  expect(play.queue("driller", "smoke", { at: 2 }).ok).toBe(false);
  play.endTurn(GEAR.smoke.turns);
  expect(seesGuard()).toBe(false);
  play.endTurn();
  expect(seesGuard()).toBe(true);
});

test.each([
  ["dart", (play) => ({ victim: play.the("G") })],
  ["flashbang", () => ({ at: 3 })],
])("a %s stuns from afar", (ware, input) => {
  const play = stocked(`@...G\n${FACING_AWAY}`, ware);
  play.queue("driller", ware, input(play));
  expect([play.endTurn().the("G").suffers("stunned"), play.world.the(run).gear]).toEqual([true, []]);
});

test("a stim buys steps in this turn, and a jammer turns", () => {
  const far = CREW.driller.points + GEAR.stim.points;
  const play = stocked(`@${".".repeat(far)}`, "stim");
  expect(play.queue("driller", "move", { to: far }).ok).toBe(false);
  play.queue("driller", "stim");
  play.queue("driller", "move", { to: far });
  expect(play.endTurn().the("driller").at).toBe(far);

  const jammed = stocked("@", "jammer");
  jammed.queue("driller", "jammer");
  expect(jammed.endTurn().world.the(job).heat).toBe(1 - GEAR.jammer.turns);
});

test.each([
  [
    "sprinter",
    "@",
    () => undefined,
    (play) => play.the("driller").points,
    CREW.driller.points + PERKS.sprinter.points,
  ],
  [
    "adrenaline",
    `@..G\n${FACING_US}`,
    () => undefined,
    (play) => play.the("driller").points,
    CREW.driller.points + PERKS.adrenaline.points,
  ],
  ["coolHead", `@..G\n${FACING_US}`, () => undefined, (play) => play.world.the(job).heat, 1],
  ["sixthSense", "@#G", () => undefined, (play) => kindsIn(play).includes("guard"), true],
  [
    "safecracker",
    "@$",
    (play) => ["crack", { safe: play.the("$") }],
    (play) => play.the("driller").bag,
    SAFES.safe.value * PERKS.safecracker.payFactor,
  ],
  [
    "pickpocket",
    `@G\n${FACING_AWAY}`,
    (play) => ["pickpocket", { victim: play.the("G") }],
    (play) => play.the("driller").bag,
    PERKS.pickpocket.purse,
  ],
  ["shadow", "@.~.", () => ["blink", { to: 3 }], (play) => play.the("driller").at, 3],
  ["prowler", "@", () => ["prowl"], (play) => play.the("driller").posture.noise, 0],
])("the perk %s does what its card says", (perk, map, order, measure, expected) => {
  const results = [withPerk(drawn(map), perk), drawn(map)].map((play) => {
    const command = order(play);
    if (command) play.queue("driller", ...command);
    return measure(play.endTurn());
  });
  expect(results[0]).toBe(expected);
  expect(results[1]).not.toBe(expected);
});

test("an acrobat leaps for nothing, and a scavenger gains a charge from a safe", () => {
  const acrobat = withPerk(drawn("@o."), "acrobat");
  const { charges } = acrobat.the("driller");
  acrobat.queue("driller", "leap", { to: 2, facing: 0 });
  expect(acrobat.endTurn().the("driller")).toMatchObject({ at: 2, charges });
  const scavenger = withPerk(drawn("@$"), "scavenger");
  scavenger.queue("driller", "crack", { safe: scavenger.the("$") });
  expect(scavenger.endTurn().the("driller").charges).toBe(charges + 1);
});

test("a heavy hand keeps a guard down for longer", () => {
  const isDown = (play): boolean => {
    play.queue("driller", "stun", { victim: play.the("G") });
    return play
      .endTurn(STUN.turns + 1)
      .the("G")
      .suffers("stunned");
  };
  const map = `@G\n${FACING_AWAY}`;
  expect([isDown(drawn(map)), isDown(withPerk(drawn(map), "heavyHand"))]).toEqual([false, true]);
});

test("a slippery thief gets out of one arrest, and not of the next", () => {
  const play = withPerk(drawn(`@.G\n${FACING_US}`), "slippery").endTurn(2);
  expect([play.outcome, play.the("G").suffers("stunned")]).toEqual([null, true]);
  for (let turn = 0; turn < 8 && !play.outcome; turn++) play.endTurn();
  expect(play.outcome?.text).toBe("No thief is left free.");
});

test("a thief halts on first sight of a guard, unless he is running", () => {
  const [walker, runner] = ["ground", "run"].map((stance) => {
    const play = drawn("@.....1\n###.###\n###G###\nG = guard facing=south");
    play.change(() => Object.assign(play.the("driller"), { stance }));
    play.queue("driller", "move", { to: play.spot(1) });
    return play.endTurn().the("driller").at;
  });
  expect([walker < 4, runner]).toEqual([true, 6]);
});

test("a slippery thief keeps the loot", () => {
  const play = withPerk(drawn(`@*G\n${FACING_US}`), "slippery");
  play.change((world) => world.give(play.the("driller"), play.the("loot"))).endTurn(2);
  expect([play.the("G").suffers("stunned"), play.the("loot").holder?.name]).toEqual([true, "Driller"]);
});

test("a takedown that a guard's alertness spoils says so", () => {
  const play = drawn(`@.....G\n${FACING_US}`, ["bruiser"]);
  play.queue("bruiser", "takedown", { victim: play.the("G") });
  play.send({ type: "endTurn" });
  play.tick(4).change(() => Object.assign(play.the("G"), { at: 5 }));
  expect(logOf(play.tick(4)).join()).toContain("Guard 1 is alert.");
});
