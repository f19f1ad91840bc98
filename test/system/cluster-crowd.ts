import { setTimeout as sleep } from "node:timers/promises";
import { connect, newKey, type Player } from "takeback/client";
import { expect, onTestFinished, vi } from "vitest";
import { audit } from "../../scripts/chaos/audit.ts";
import game from "../fixtures/sandbox-game.ts";
import type { Cluster } from "../support/cluster.ts";
import { PATIENTLY } from "../support/programs.ts";
import { waiting } from "../support/running.ts";

const MATCHES = 4;
const PAUSE_MS = 40;

/** One player, who plans, takes back and ends turns without a break, and notes what was confirmed. */
class Seat {
  readonly profile: string;
  readonly confirmed = [];
  readonly player: Player;

  constructor(player: Player, profile: string) {
    this.profile = profile;
    this.player = player;
  }

  async send(action, reply: Promise<{ ok: boolean }>) {
    if ((await reply).ok) this.confirmed.push(action);
  }

  async play(signal: AbortSignal) {
    const { player } = this;
    while (!signal.aborted) {
      const command = waiting(player);
      await this.send({ type: "queue", command }, player.queue(command));
      await this.send({ type: "undo" }, player.undo());
      await this.send({ type: "redo" }, player.redo());
      await this.send({ type: "endTurn" }, player.endTurn());
      await sleep(PAUSE_MS);
    }
  }
}

/** Matches that are being played through the proxy, each by one player with TLS and one without. */
export async function crowdOn(cluster: Cluster) {
  const stop = new AbortController();
  const played: { id: string; seats: Seat[] }[] = [];
  const seats = () => played.flatMap((match) => match.seats);
  onTestFinished(async () => {
    stop.abort();
    await Promise.all(seats().map(({ player }) => player.close()));
  });
  while (played.length < MATCHES) {
    const [hers, his] = [newKey(), newKey()];
    const request = { game: "sandbox", name: "Ada", players: 2, profile: hers };
    const ada = new Seat(await connect(cluster.secureUrl).create(request), hers);
    const bo = new Seat(
      await connect(cluster.url).join(ada.player.invite, { name: "Bo", profile: his }),
      his,
    );
    played.push({ id: ada.player.matchId, seats: [ada, bo] });
    await ada.send({ type: "start" }, ada.player.start());
    await bo.player.until(({ phase }) => phase === "plan");
  }
  const playing = Promise.all(seats().map((seat) => seat.play(stop.signal)));

  /** Resolves once every match has gone on by two turns, and so by at least one whole one. */
  const playsOn = async () => {
    const turns = seats().map(({ player }) => player.view.turn);
    const late = () => seats().filter(({ player }, index) => player.view.turn < turns[index] + 2);
    await vi.waitFor(() => expect(late().map(({ player }) => player.status)).toEqual([]), PATIENTLY);
  };
  await playsOn();
  return {
    ids: played.map(({ id }) => id),
    players: seats().map(({ player }) => player),
    playsOn,
    /** Each seat's journaled intents must be its confirmed ones, and each match and profile what a replay gives. */
    async finish() {
      await playsOn();
      stop.abort();
      await playing;
      for (const seat of seats()) await seat.send({ type: "resign" }, seat.player.resign());
      for (const { profile } of seats()) {
        const { games } = await connect(cluster.url).profile(profile);
        expect(games.sandbox?.statistics.commands).toBeGreaterThan(0);
      }
      const { faults, intents } = await audit({ databaseUrl: cluster.databaseUrl }, game, played);
      expect(faults).toEqual([]);
      expect(intents).toBeGreaterThan(MATCHES * 16);
    },
  };
}
