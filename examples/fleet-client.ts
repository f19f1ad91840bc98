// A client of one's own for fleet, which the compiler checks against the game. It plays a match against a bot.
// With `npm start -- --game examples/genres/fleet.ts` running: npx tsx examples/fleet-client.ts http://localhost:2567
import { connect, type PlayerOf } from "takeback/client";
import type fleet from "./genres/fleet.ts";

async function takeTurn(player: PlayerOf<typeof fleet>): Promise<void> {
  const { offBoard = [], gamePhase, variables, turn } = player.view;
  const actor = offBoard.find(({ kind, seat }) => kind === "admiral" && seat === player.seat)?.id ?? "";
  for (const ship of gamePhase === "deploy" ? (variables?.docked ?? []) : []) {
    const [bow] = (await player.candidates({ type: "place", actor, ship, heading: "south" })).values;
    if (typeof bow === "number") await player.queue({ type: "place", actor, ship, bow, heading: "south" });
  }
  for (const shot of (await player.options(actor, "fire")).slice(0, 3)) await player.queue(shot);
  await player.endTurn();
  await player.until((view) => view.turn > turn || view.outcome !== null);
}

const server = connect<typeof fleet>(process.argv[2] ?? "http://localhost:2567");
const player = await server.create({ game: "fleet", name: "Script", bots: 1, picks: { bots: "easy" } });
await player.start();
await player.setSpeed(4);
while (
  !(await player.until(({ seats, seat, outcome }) => seats[seat]?.planning === true || outcome !== null))
    .outcome
)
  await takeTurn(player);

const hits = player.view.entities.filter(
  (each) => each.kind === "hull" && each.side === "east" && each.fields.hit,
);
console.log(`${player.view.outcome?.text} The script made ${hits.length} hits.`);
await player.close();
