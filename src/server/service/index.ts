/** `takeback/server`: serve games from a program of your own. */
import { type RunningServer, type ServeOptions, startServer } from "./server.ts";

export type { Authenticate, Authenticated, OidcOptions, SignInOptions } from "../accounts/options.ts";
export type { ResultHook } from "../results/destination.ts";
export type { MatchResult, ResultEvent, SeatResult } from "../results/payload.ts";
export type { WebhookOptions } from "../results/webhook-options.ts";
export { type MountedServer, type MountOptions, mount } from "./mount.ts";
export type { RunningServer, ServeOptions };

/** Serves the lobby, the matches and the stock client. Colyseus allows one server per process at a time. */
export function serve(options: ServeOptions): Promise<RunningServer> {
  return startServer(options);
}
