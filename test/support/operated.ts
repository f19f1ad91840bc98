import type { Game } from "takeback";
import { newKey, type Player, type Server } from "takeback/client";
import type { TestOverrides } from "../../src/server/service/server.ts";
import { admin } from "./admin.ts";
import { running } from "./running.ts";

const adminToken = "the-operators-own-token";

/** A server with an operator, whose calls resolve with the status and the body. */
export async function operated(games: Game[], options: object = {}, parts: TestOverrides = {}) {
  const run = await running(games, parts, { adminToken, ...options });
  const get = async (route: string) => (await admin(run.url, adminToken, route)).body;
  return {
    ...run,
    get,
    post: (route: string, body?: object) => admin(run.url, adminToken, route, "POST", body),
    ask: (route: string, method?: string) => admin(run.url, adminToken, route, method),
    idOf: async ({ matchId, seat }: Player): Promise<string> =>
      (await get(`matches/${matchId}`)).seats[seat].player,
  };
}

/** Ada hosts, and Mallory, who has a profile, joins. */
export async function table(server: Server, request: object = {}, key = newKey()) {
  const ada = await server.create({ game: "sandbox", name: "Ada", players: 2, ...request });
  const mallory = await server.join(ada.invite, { name: "Mallory", profile: key });
  return { ada, mallory, key };
}

export async function started<Table extends { ada: Player; mallory: Player }>(
  seated: Table | Promise<Table>,
) {
  const all = await seated;
  await all.ada.start();
  await all.mallory.until(({ phase }) => phase !== "lobby");
  return all;
}

export const namesIn = ({ view }: Player) => view.seats.map(({ name }) => name);
export const talkIn = ({ view }: Player) => view.talk.map(({ name, text }) => `${name}: ${text}`);
