import {
  alternating,
  anything,
  ascii,
  defineBrain,
  defineCommand,
  defineKind,
  field,
  initiative,
  live,
  sight,
  target,
  variable,
} from "takeback";
import { attack, crate, dig, humanStances, move, pause, setStance } from "takeback/kit";
import { simulate } from "takeback/testing";
import { expect, test, vi } from "vitest";
import { BUNDLED } from "../../src/server/cli/bundled-games.ts";
import { SeatFrames } from "../../src/server/engine/frames/seat-frames.ts";
import { Match } from "../../src/server/engine/match.ts";
import { Side } from "../../src/server/engine/perception/side.ts";
import { View } from "../../src/server/engine/perception/view.ts";
import { Planner } from "../../src/server/engine/planning/planner.ts";
import { Trial } from "../../src/server/engine/planning/trial.ts";
import { UndoStack } from "../../src/server/engine/planning/undo-stack.ts";
import { NOTHING_USABLE } from "../../src/server/engine/planning/usable.ts";
import { CommandMarks } from "../../src/server/engine/rehearsal/command-marks.ts";
import { MatchDice } from "../../src/server/engine/resolving/match-dice.ts";
import { PlayerController } from "../../src/server/engine/resolving/player-controller.ts";
import { CURRENT_REVISION, revisionOf } from "../../src/server/engine/revision.ts";
import { Turns } from "../../src/server/engine/turns/turns.ts";
import { checkGeneratedGames } from "../support/generated/check.ts";
import { mine } from "../support/mine.ts";
import { pawn, RED, sandbox } from "../support/sandbox.ts";

const levels = {
  yard: ascii(`@..+..$.1\n.#.#.....\n@..$.#..R\n...W.....\nW = walker route=r\nroute r = W 1${RED}`),
};
const SHORT = { matches: 12, maxTurns: 4, thorough: true };

test.each(BUNDLED)("$name keeps the promises", (game) => {
  const { intents, ticks } = simulate(game, { matches: 1, maxTurns: 4 });
  expect(Math.min(intents, ticks)).toBeGreaterThan(10);
});

test("so does a game with only the random bot, under every policy", () => {
  const tally = simulate(sandbox({ levels, otherTurns: [alternating(), live()] }), {
    matches: 15,
    maxTurns: 4,
  });
  expect(tally.reloads).toBeGreaterThan(25);
});

test("so do generated games, and every oracle has something to judge", () => {
  const tally = checkGeneratedGames(1, 20);
  expect(Object.keys(tally).filter((name) => tally[name] === 0 && name !== "plansWarnedNeedlessly")).toEqual(
    [],
  );
  expect(tally.ticksCompared).toBeGreaterThan(1000);
});

test("a generated game that fails is shrunk, and printed with its map", () => {
  vi.spyOn(UndoStack.prototype, "undo").mockReturnValue(true);
  expect(() => checkGeneratedGames(1, 30)).toThrow(
    /"Undo is free".*\nR[.\n]+checkRecipe\(.*"handlers":\[\],"mechanisms":\[\],"pieces":\[\]/,
  );
});

/** Replaces a method by `fault`, which is given the real one and its arguments. */
function planting(owner, method, fault, game = sandbox({ levels })) {
  const real = owner[method];
  vi.spyOn(owner, method).mockImplementation(function (...given) {
    return fault.call(this, () => real.apply(this, given), ...given);
  });
  return game;
}

const withCommand = (definition, more = {}) =>
  sandbox({ levels, commands: { odd: defineCommand({ label: "Odd", cost: 1, ...definition }) }, ...more });

const hider = defineKind("hider", {
  symbol: "H",
  player: true,
  side: "red",
  senses: pawn.senses,
  stances: humanStances,
});
const sentry = defineKind("sentry", {
  symbol: "Y",
  brain: defineBrain({ senses: [sight({ range: 2 })], run: pause() }),
});
const covered = sandbox({
  kinds: [hider, crate],
  commands: { stance: setStance },
  levels: { cover: ascii("@oH") },
  minPlayers: 2,
  bot: ({ actors: [actor], options }) =>
    options(actor, "stance").find(({ stance }) => stance === "crouch") ?? "endTurn",
});
const watched = sandbox({ kinds: [sentry], levels: { hall: ascii("@...Y\n@....") } });
const gambling = (odds, more) => {
  const shot = attack(pawn, { range: 9, cost: 0.1, odds, hit() {} });
  const bot = ({ actors: [actor], options, planned }) =>
    (planned < 12 && options(actor, "shot")[0]) || "endTurn";
  return sandbox({ levels: { range: ascii(`@.R${RED}`) }, minPlayers: 2, commands: { shot }, bot, ...more });
};
const walkingUnseen = sandbox({
  levels: { apart: ascii(`@.R#R...${RED}`) },
  minPlayers: 2,
  turns: alternating(),
  commands: { shoot: attack(pawn, { range: 9, odds: 0.5, hit() {} }) },
});

function peeking(observe) {
  const sightings = observe();
  for (const entity of this.view.store.all())
    this.view.apply({ type: "know", entity: { ...entity, at: 8, lostAt: null } });
  return sightings;
}

/** It asks whether the node is in sight, and not whether the entity was. */
function forgettingWhatIsCovered(observe, { removed }) {
  for (const { id, at } of removed) {
    const alias = this.aliases.of(id);
    if (alias && this.view.sight.includes(at)) this.view.apply({ type: "forget", id: alias });
  }
  return observe();
}

function telling(frame) {
  return { ...frame(), tick: this.side("blue").planner.commands.entries.length };
}

function forgetting(toJSON) {
  const data = toJSON();
  return { ...data, sides: data.sides.map((side) => ({ ...side, view: { ...side.view, sight: [] } })) };
}

function* withoutTheLast(offers) {
  return { commands: (yield* offers()).commands.slice(0, -1), cut: false };
}

function* withOneMore(offers, _, actor) {
  return { commands: [...(yield* offers()).commands, { type: "move", actor, to: -1 }], cut: false };
}

function* unusableOnThings(usable, _, __, on) {
  return on ? NOTHING_USABLE : yield* usable();
}

let calls = 0;

const coins = variable.own("coins", 9);
const sharp = defineKind("sharp", {
  symbol: "K",
  player: true,
  senses: pawn.senses,
  fields: { aces: field.seat(2) },
});
const cardTable = sandbox({ kinds: [sharp], minPlayers: 2, levels: { table: ascii("K.K") } });
const spending = sandbox({
  variables: { coins },
  commands: {
    spend: defineCommand({
      label: "Spend",
      cost: 1,
      execute: ({ world, actor }) => world.set(coins, world.get(coins, actor) - 1, actor),
    }),
  },
});
const ambush = sandbox({ turns: initiative(anything, () => 1), levels: { lair: ascii("@.#SS\n@.#..") } });

function countingTheOrder(frame) {
  return { ...frame(), order: { actors: [], active: `${this.turns.initiative?.index}` } };
}

function* withoutTheLastValue(nextInput) {
  const answer = yield* nextInput();
  return { ...answer, values: answer.values.slice(0, -1) };
}

const mining = (ground) =>
  mine({
    name: "sandbox",
    commands: { move, dig: dig() },
    ground,
    levels: { pit: ascii("@.#....#..\n..#..#...#") },
  });
const skippingGround = (apply, { type }) => type === "ground" || apply();

/** Its frames count the level's walls, explored or not. */
function peekingAtWalls() {
  return planting(
    Match.prototype,
    "frame",
    function (frame) {
      return { ...frame(), walls: this.level.terrain.cells.split("#").length };
    },
    mining("unexplored"),
  );
}

test.each([
  ["Undo is free", () => planting(UndoStack.prototype, "undo", () => true)],
  ["which it does not perceive", () => planting(Side.prototype, "observe", peeking)],
  ["one side's planning reached another", () => planting(Match.prototype, "frame", telling)],
  [
    "hider.* is removed, which .* cannot know",
    () => planting(Side.prototype, "observe", forgettingWhatIsCovered, covered),
  ],
  [
    "cannot know, the roll for .* differs",
    () => planting(CURRENT_REVISION, "keyOf", (_, ...given) => revisionOf(1).keyOf(...given), walkingUnseen),
  ],
  ["Confirmed means stored", () => planting(Match.prototype, "toJSON", forgetting)],
  [
    "a twin with the same inputs differs in entities",
    () =>
      withCommand({
        execute: ({ actor, onResolve }) => onResolve(() => Object.assign(actor, { ammo: calls++ })),
      }),
  ],
  [
    "a twin with the same inputs differs",
    () =>
      planting(
        MatchDice.prototype,
        "toJSON",
        (real) => ({ ...real(), counts: [] }),
        gambling(0.5, { commands: { shot: sandbox().commands.get("shoot") } }),
      ),
  ],
  [
    "drew the key .* twice",
    () => planting(CURRENT_REVISION, "keyOf", (_, { turn }, counter) => `${turn}${counter}`, gambling(0.5)),
  ],
  [
    "rolls succeeded, where the odds promise",
    () => planting(MatchDice.prototype, "roll", (roll) => ({ ...roll(), value: 0.1 }), gambling(0.5)),
  ],
  ["showed odds of", () => gambling((_, { points }) => (points > 0 ? 1 : 0.9))],
  ["had no warning, but sentry", () => planting(CommandMarks.prototype, "addRisk", () => undefined, watched)],
  [
    "was shown on node",
    () =>
      planting(PlayerController.prototype, "act", (act, { id }) => (id.includes("@") ? undefined : act())),
  ],
  [
    "is accepted, and not offered",
    () =>
      planting(
        Planner.prototype,
        "offers",
        withoutTheLast,
        withCommand({ input: { at: target.facing() }, execute() {} }),
      ),
  ],
  ["is offered, and refused", () => planting(Planner.prototype, "offers", withOneMore)],
  ["usable gives .* where options has", () => planting(Trial.prototype, "accepts", () => true)],
  ["usable gives .* on .* where options has", () => planting(Planner.prototype, "usable", unusableOnThings)],
  ["no seat can plan and no tick is due", () => planting(Turns.prototype, "set", () => undefined)],
  [
    "does not end",
    () =>
      planting(
        Match.prototype,
        "tick",
        function (tick) {
          this.turns.lastPlanned = this.turns.turn;
          return tick();
        },
        sandbox({ levels, turns: alternating(), isOut: ({ turn }) => turn > 1 }),
      ),
  ],
  [
    "in seat . cannot know, .*(differs in tick|one frame more or less)",
    () =>
      planting(
        Match.prototype,
        "frame",
        function (frame, side) {
          return { ...frame(), tick: this.side(side).view.tick };
        },
        cardTable,
      ),
  ],
  [
    "seat . is sent sharp.*aces",
    () =>
      planting(
        SeatFrames.prototype,
        "of",
        (of, { picture }) => ({ ...of(), entities: picture.entities }),
        cardTable,
      ),
  ],
  [
    "cannot know, .*(differs in order|one frame more or less)",
    () => planting(Match.prototype, "frame", countingTheOrder, ambush),
  ],
  [
    "the plan showed .*coins",
    () =>
      planting(
        SeatFrames.prototype,
        "of",
        (of, { plan }) => ({ ...of(), ...(plan.entries.length > 0 && { variables: { coins: 99 } }) }),
        spending,
      ),
  ],
  [
    "the candidates for .* are not those",
    () => planting(Planner.prototype, "nextInput", withoutTheLastValue),
  ],
  [
    "the ground of nodes .* is changed, .*(differs in ground|one frame more or less)",
    () =>
      planting(
        Match.prototype,
        "frame",
        function (frame) {
          return { ...frame(), ground: this.facts.ground };
        },
        mining("changing"),
      ),
  ],
  ["the level has other ground on nodes", peekingAtWalls],
  [
    "and has other ground there than the world",
    () => planting(View.prototype, "apply", skippingGround, mining("changing")),
  ],
  ["A game is server code only", () => ({ ...sandbox({ levels }), info: { ...sandbox().info, kinds: {} } })],
])("a planted fault is caught, with its seed: %s", (message, plant) => {
  expect(() => simulate(plant(), SHORT)).toThrow(new RegExp(`^Seed \\d+ of "sandbox" fails: .*${message}`));
});
