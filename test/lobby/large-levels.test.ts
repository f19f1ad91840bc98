import { ascii } from "takeback";
import { expect, test, vi } from "vitest";
import { Landmarks } from "../../shared/space/search/landmarks.ts";
import { running, statusOf } from "../support/running.ts";
import { sandbox } from "../support/sandbox.ts";

const ROW = `${".".repeat(50_000)}\n`;
const games = [sandbox({ levels: { long: ascii(`@${ROW.slice(1)}${ROW.repeat(5)}`) } })];

test("a large level's search tables are built as the server starts, and a reloaded match shares them", async () => {
  const built = vi.spyOn(Landmarks.prototype, "record");
  const { server, restart } = await running(games);
  const player = await server.create({ game: "sandbox", name: "Ada" });
  await player.start();
  await restart({}, async () => {
    await statusOf(player, "reconnecting");
    built.mockClear();
  });
  const atStart = built.mock.calls.length;
  await statusOf(player, "connected");
  const reply = await player.queue({ type: "move", actor: player.view.entities[0].id, to: 3 });
  expect([reply.ok, atStart > 0, built.mock.calls.length]).toEqual([true, true, atStart]);
});
