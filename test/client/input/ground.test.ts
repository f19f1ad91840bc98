import { ascii } from "takeback";
import { expect, onTestFinished, test, vi } from "vitest";
import { exploredBox, groundAt } from "../../../src/client/board/known-ground.ts";
import { splitByKnowledge } from "../../../src/client/board/marks/overlay.ts";
import { CommandBuilder } from "../../../src/client/input/commands/command-builder.ts";
import { commandsFor, numbered } from "../../../src/client/input/commands/issuers.ts";
import { sceneOf } from "../../../src/client/input/commands/scene.ts";
import { describeGround } from "../../../src/client/screens/match/legend.tsx";
import { mine, rival } from "../../support/mine.ts";
import { running, statusOf } from "../../support/running.ts";
import cellars from "../../system/cellars.ts";

const [START, WEAK_WALL, STAIRS] = [13, 21, 22];

async function playing(game = cellars) {
  const { server, restart } = await running([game]);
  const ada = await server.create({ game: game.name, name: "Ada", players: 1 });
  await ada.start();
  await ada.until(({ phase }) => phase === "plan");
  const builder = new CommandBuilder(ada, { did() {}, refused() {} });
  onTestFinished(builder.start());
  const endTurn = async () => {
    const { turn } = ada.view;
    await ada.endTurn();
    await ada.until((view) => view.turn > turn && view.phase === "plan");
  };
  const walk = async (node: number) => {
    await builder.pick(node);
    await ada.until(({ plan }) => plan.some(({ to }) => to === node));
    await endTurn();
  };
  const scene = () => sceneOf(builder.situation, builder.state);
  return { ada, builder, restart, walk, scene, words: (node) => describeGround(ada.ground, ada.view, node) };
}

test("unknown ground is told from floor, a click walks into it, and marks over it are guesses", async () => {
  const { ada, walk, words } = await playing();
  const { terrain, ground } = ada;
  expect([START, 19, 1].map((node) => groundAt(ground, node))).toEqual(["floor", "unknown", "wall"]);
  expect([words(START), words(19)]).toEqual(["", "Unexplored"]);
  expect(exploredBox(ground)).toMatchObject({ left: -0.5, right: 4.5 });
  const parts = splitByKnowledge(ground, { mark: { type: "reach", nodes: [14, 19] }, colour: "" });
  expect(parts).toMatchObject([
    { guessed: true, mark: { nodes: [19] } },
    { guessed: false, mark: { nodes: [14] } },
  ]);

  await walk(19);
  expect([groundAt(ada.ground, 19), words(WEAK_WALL)]).toEqual(["floor", "Weak wall"]);
  expect(ada.terrain).toBe(terrain);
});

test("a wall is marked as a target and offered on a click, and is floor to the plan until that is undone", async () => {
  const { ada, builder, walk, scene, words } = await playing();
  await walk(19);
  builder.choose(ada.game.commands[1]);
  await vi.waitFor(() => expect(scene()).toMatchObject({ targets: [WEAK_WALL], reach: [] }));
  builder.cancel();
  await builder.pick(WEAK_WALL);
  expect(builder.state.menu?.offers.map(({ aim }) => aim.command.type)).toEqual(["dig"]);
  await builder.pick(WEAK_WALL);
  await ada.until(({ plan }) => plan.length === 1);
  const grounds = () => [builder.situation.terrain, ada.ground.terrain].map((each) => each.ground(WEAK_WALL));
  expect([...grounds(), words(WEAK_WALL)]).toEqual(["floor", "wall", "Planned: floor"]);
  await ada.undo();
  expect([...grounds(), words(WEAK_WALL)]).toEqual(["wall", "wall", "Weak wall"]);
});

test("a player's ground follows the floor, and a reconnection is no new floor", async () => {
  const { ada, walk, restart } = await playing();
  await walk(19);
  await ada.queue({ type: "dig", actor: ada.view.actors[0], wall: WEAK_WALL });
  await walk(STAIRS);
  const { base } = ada.ground;
  expect([ada.view.floor?.number, base.data.shape, ada.terrain.shape]).toEqual([2, "hex", "square"]);
  await restart({}, () => statusOf(ada, "reconnecting"));
  await statusOf(ada, "connected");
  expect(ada.ground.base).toBe(base);
});

test("a piece has no button or key for a command of another kind", async () => {
  const { commands } = mine();
  const game = mine({
    commands: { nap: { ...commands.get("wait"), by: rival }, move: commands.get("move") },
    levels: { shaft: ascii("#@..#") },
  });
  const { ada } = await playing(game);
  const selected = { actor: ada.view.actors[0], usable: [] };
  expect(numbered(ada.game, ada.view, selected)).toMatchObject([{ type: "move" }]);
  expect(commandsFor(ada.game, ada.view, { ...selected, usable: ["nap"] })).toHaveLength(2);
});
