/** Commands whose inputs are asked for one at a time, from the bar or from cards. */
import { ascii, defineCommand, target } from "takeback";
import { terrainOf } from "takeback/space";
import { expect, onTestFinished, test, vi } from "vitest";
import fleet from "../../../examples/genres/fleet.ts";
import front from "../../../examples/genres/front.ts";
import { pieceSpecsOf } from "../../../src/client/board/pieces/appearance.ts";
import { MatchControls } from "../../../src/client/input/actions/match-controls.ts";
import { CommandBuilder } from "../../../src/client/input/commands/command-builder.ts";
import { cardsOf } from "../../../src/client/input/commands/issuers.ts";
import { sceneOf } from "../../../src/client/input/commands/scene.ts";
import { describeLabelled } from "../../../src/client/screens/match/describe-labelled.ts";
import { pair, running } from "../../support/running.ts";
import { coin, sandbox } from "../../support/sandbox.ts";

async function planning(game) {
  const { server } = await running([game]);
  const { ada, bo } = await pair(server, { game: game.info.name });
  const refusals: string[] = [];
  const terrain = terrainOf(ada.terrain);
  const builder = new CommandBuilder(ada, { did() {}, refused: (why) => refusals.push(why) });
  onTestFinished(builder.start());
  const scene = () => sceneOf(builder.situation, builder.state);
  return { ada, bo, builder, terrain, scene, refusals };
}

test("a place that leaves a later input no value is refused at once, and the command stays in hand", async () => {
  const { ada, builder, refusals } = await planning(fleet);
  builder.choose(cardsOf(ada.view)[0]);
  await builder.pick(8);
  expect(refusals).toHaveLength(1);
  expect(builder.state.aim?.command).toEqual(cardsOf(ada.view)[0].command);
});

test("a tap is offered whole where the last choice has one value, and what the plan makes is drawn", async () => {
  const { ada, builder, terrain } = await planning(fleet);
  builder.choose(cardsOf(ada.view)[0]);
  await builder.pick(90, true);
  expect(builder.state.menu?.offers[0]?.aim.command).toMatchObject({ bow: 90, heading: "east" });
  await builder.pick(90, true);
  const view = await ada.until(({ plan }) => plan.length === 1);
  const pieces = pieceSpecsOf({ game: ada.game, terrain, sprites: {} }, view, null);
  expect(pieces.map(({ node, appearance }) => `${node} ${appearance.presence}`)).toEqual(
    [90, 91, 92, 93].map((node) => `${node} planned`),
  );
});

test("the ground means nothing in one phase, and the seat's own command in the next", async () => {
  const { ada, bo, builder, scene } = await planning(fleet);
  await builder.pick(8);
  expect([ada.view.plan, scene().reach]).toEqual([[], []]);
  await Promise.all([ada.endTurn(), bo.endTurn()]);
  await vi.waitFor(() => expect(scene().reach).toHaveLength(49), 10_000);
  await builder.pick(8);
  expect((await ada.until(({ plan }) => plan.length > 0)).plan).toMatchObject([{ type: "fire", at: 8 }]);
});

test("each ware has its own reason, which follows the plan", async () => {
  const { ada, builder } = await planning(front);
  const reasons = () =>
    cardsOf(ada.view).map(({ command }) => builder.state.unplayable.get(JSON.stringify(command)));
  const dear = ["That takes 9 funds.", "That takes 8 funds."];
  await vi.waitFor(() => expect(reasons()).toEqual(["A unit is in that town.", ...dear]), 10_000);
  await builder.pick(53);
  await vi.waitFor(() => expect(reasons()).toEqual([undefined, ...dear]), 10_000);
});

test("a command with more mixes of inputs than one answer holds loses none of its places", async () => {
  const everywhere = target.node(() => Array.from({ length: 60 }, (_, node) => node));
  const swap = defineCommand({
    label: "Swap",
    cost: 1,
    input: { from: everywhere, to: everywhere },
    execute() {},
  });
  const yard = ascii(`@@@.......\n${"..........\n".repeat(5)}`);
  const { ada, builder, scene } = await planning(sandbox({ levels: { yard }, commands: { swap } }));
  expect((await ada.offers("pawn-1", "swap")).cut).toBe(true);
  builder.choose(ada.game.commands.find(({ type }) => type === "swap"));
  await builder.withTargets(() => undefined);
  expect(scene().reach).toHaveLength(60);
  builder.answer(59);
  await builder.withTargets(() => undefined);
  expect([scene().reach.length, builder.state.listing?.cut]).toEqual([60, false]);
});

test("a card's targets are those of its own choice, and picking it selects its actor", async () => {
  const grab = defineCommand({
    label: "Grab",
    cost: 1,
    input(target) {
      const hand = target.choice(["left", "right"]);
      const among = ({ world }, { hand }) =>
        world.all(coin).filter(({ at }) => at === (hand === "left" ? 1 : 2));
      return { hand, item: target.after({ hand }).entity(coin, among) };
    },
    execute() {},
  });
  const yard = ascii("@$$\n@..\n@..");
  const { ada, builder, scene } = await planning(sandbox({ levels: { yard }, commands: { grab } }));
  builder.choose({ label: "Right", command: { type: "grab", actor: "pawn-3", hand: "right" } });
  await builder.withTargets(() => undefined);
  expect([builder.state.actor, scene().targets]).toEqual(["pawn-3", [2]]);
  await builder.pick(2);
  expect((await ada.until(({ plan }) => plan.length > 0)).plan).toMatchObject([
    { hand: "right", item: "coin-2" },
  ]);
});

test("a choice is told by the label that it had when it was picked, from a card or from the bar", async () => {
  const cast = defineCommand({
    label: "Cast",
    cost: 1,
    input: {
      slot: target.choice(({ actor }) => [
        { value: "top-card", label: actor.points === actor.kind.points ? "Fireball" : "Frost" },
      ]),
    },
    execute() {},
  });
  const { ada, builder } = await planning(sandbox({ commands: { cast } }));
  builder.choose({
    label: "A spell",
    command: { type: "cast", actor: ada.view.actors[0], slot: "top-card" },
  });
  await ada.until(({ plan }) => plan.length === 1);
  const plan = () =>
    ada.view.entries.map((each) => describeLabelled(ada, each.command, builder.labels.of(each)));
  expect(plan()).toEqual(["Cast Fireball"]);

  builder.choose(ada.game.commands.find(({ type }) => type === "cast"));
  builder.hover("top-card");
  await vi.waitFor(() => expect(builder.state.candidate?.labels).toEqual({ slot: "Frost" }), 10_000);
  builder.answer("top-card");
  await ada.until(({ plan }) => plan.length === 2);
  expect(plan()).toEqual(["Cast Fireball", "Cast Frost"]);
  expect(describeLabelled(ada, ada.view.plan[0])).toBe("Cast Top card");
});

test("undo puts a card back before it touches the plan, and a seat with no piece can strike its plan out", async () => {
  const { ada, builder, terrain } = await planning(fleet);
  const { undo, clearPlan } = new MatchControls({ player: ada, terrain, builder, camera: {} }).handlers;
  await ada.queue({ ...cardsOf(ada.view)[0].command, bow: 0, heading: "east" });
  builder.choose(cardsOf(ada.view)[0]);
  await undo();
  expect([builder.state.aim, ada.view.plan.length]).toEqual([null, 1]);
  await clearPlan();
  await ada.until(({ plan }) => plan.length === 0);
});
