// Has Spree's bots play a seeded run for two on a real server, up to a moment that is worth a picture.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { connect, type Player } from "takeback/client";
import { botAction } from "../src/server/engine/bots/next-action.ts";
import { Match } from "../src/server/engine/match.ts";
import spree from "../src/server/games/spree/index.ts";
import { startServer } from "../src/server/service/server.ts";
import { setupFor } from "../src/server/testing/match-setup.ts";

const SEED = "1";
const [ADA, BO] = [{ specialist: "driller" }, { specialist: "hacker" }];
const LEAST_IN_SIGHT = 4;

/** Given the server's address, and the code that opens Ada's seat. Both players have planned, and Bo has ended his turn. */
type Photographer = (url: string, code: string) => Promise<void>;

export async function atSpreeMoment(photograph: Photographer): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "takeback-data-"));
  const options = { games: [spree], port: 0, dataDir, log: pino({ level: "error" }) };
  const { url, close } = await startServer(options, { newSeed: () => SEED });
  const players: Player[] = [];
  try {
    const server = connect(url);
    const ada = await server.create({ game: "spree", name: "Ada", players: 2, picks: ADA });
    const bo = await server.join(ada.invite, { name: "Bo", picks: BO });
    players.push(ada, bo);
    await ada.start();
    await Promise.all(players.map((player) => player.setSpeed(4)));
    await playUntilTense(players);
    await bo.endTurn();
    await photograph(url, await server.handOver(ada.ticket));
  } finally {
    await Promise.all(players.map((player) => player.close()));
    await close();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

/** A bot needs a match to read, so it plays a copy with the same seed, and its commands are sent on to the server. */
async function playUntilTense(players: readonly Player[]): Promise<void> {
  const picks = { seats: [ADA, BO] };
  const { context } = setupFor(spree, { seed: SEED, players: players.length, picks });
  const copy = Match.start(context, SEED, players.length, [], picks);
  while (!copy.outcome) {
    for (const [seat, player] of players.entries()) await plan(copy, seat, player);
    if (isTense(copy)) return;
    copy.timeUp();
    while (copy.running) copy.tick();
    await Promise.all(players.map(finishTurn));
  }
  throw new Error(`The run with the seed "${SEED}" has no tense moment. Try another.`);
}

async function finishTurn(player: Player): Promise<void> {
  const { turn } = player.view;
  await player.endTurn();
  await player.until((view) => view.outcome !== null || (view.turn > turn && view.phase === "plan"));
}

async function plan(copy: Match, seat: number, player: Player): Promise<void> {
  for (;;) {
    const action = botAction(copy, seat, () => 0, spree.bots.get("greedy"));
    if (action?.type !== "queue") return;
    copy.apply(seat, action);
    const reply = await player.queue(action.command);
    if (!reply.ok) throw new Error(reply.message);
  }
}

function isTense(match: Match): boolean {
  const { entities } = match.frame("crew");
  const inSight = entities.filter(
    ({ side, kind, remembered, fields }) =>
      side === "guards" && kind !== "tripwire" && !remembered && !fields.stunned,
  );
  return inSight.length >= LEAST_IN_SIGHT && !entities.some(({ fields }) => fields.captive);
}
