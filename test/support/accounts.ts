import { connect, type Server } from "takeback/client";
import type { ServeOptions } from "takeback/server";
import { onTestFinished } from "vitest";
import { hoard } from "./hoard.ts";
import { provider, visitProvider } from "./provider.ts";
import { running, tracked } from "./running.ts";

export const refusal = (code: string) => ({ code });

/** A connection with a token, whose players are closed with the test. */
export function connectAs(url: string, token): Server {
  const players = [];
  onTestFinished(async () => void (await Promise.all(players.map((player) => player.close()))));
  return tracked(connect(url, { token }), players);
}

/** A server with a provider of its own. `oidc` has changes to its options. */
export async function withProvider(options: Partial<ServeOptions> = {}, oidc: object = {}, parts = {}) {
  const issuer = await provider();
  onTestFinished(issuer.close);
  const signIn = { ...options.signIn, oidc: { ...issuer.oidc, ...oidc } };
  const service = await running([...(options.games ?? [hoard()])], parts, { ...options, signIn });
  const { url, server } = service;
  const page = `${url}/`;
  issuer.open(page);
  const visit = (who: string) => visitProvider(server, page, who);
  const tokenOf = async (who: string) => server.finishSignIn(await visit(who));
  const signedIn = async (who: string) => connectAs(url, await tokenOf(who));
  return { ...service, issuer, page, visit, tokenOf, signedIn };
}
