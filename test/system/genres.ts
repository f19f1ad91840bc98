import { resolve } from "node:path";
import { connect, type Player } from "takeback/client";
import { expect, onTestFinished } from "vitest";
import { inviteIn } from "../../src/client/screens/routes.ts";
import { seriousFindings } from "./accessibility.ts";
import { levelFile, serveWith } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

/** Serves one of the example games, with no pause between its ticks. */
export async function serveGenre(name: string): Promise<string> {
  const hurried = `
    import { defineGame } from "takeback";
    import game from ${JSON.stringify(resolve(`examples/genres/${name}.ts`))};
    export default defineGame({ ...game.hooks, turns: { ...game.hooks.turns, tickMs: 0 } });`;
  return serveWith("--game", await levelFile(`${name}.ts`, hurried));
}

/** An opponent who joins a visitor's lobby, and ends each turn after doing what `act` does. */
export async function scriptedOpponent(
  link: string,
  act: (player: Player) => Promise<unknown>,
): Promise<void> {
  const { origin, hash } = new URL(link);
  const player = await connect(origin).join(inviteIn(hash) ?? "", { name: "Script" });
  async function play(): Promise<void> {
    for (let turn = 1; ; turn++) {
      const view = await player.until(
        ({ outcome, phase, seats, seat }) =>
          !!outcome || (phase === "plan" && seats[seat].planning && seats[seat].turn >= turn),
      );
      if (view.outcome) return;
      await act(player);
      await player.endTurn();
    }
  }
  const playing = play().catch((error) => expect(error.code).toBe("closed"));
  onTestFinished(() => player.close().then(() => playing));
}

export async function audit({ page }: Visitor, screen: string): Promise<void> {
  expect.soft(await seriousFindings(page), screen).toEqual([]);
}
