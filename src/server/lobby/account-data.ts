import type { Logger } from "pino";
import { type AccountValues, declaredIn } from "../engine/definition/account.ts";
import type { Game } from "../engine/definition/game.ts";
import type { Identity } from "../store/profile-rows.ts";

/** What a join entry may hold of its player's account. Undefined if that is nothing. */
export function accountDataFor(
  game: Game | undefined,
  { account }: Identity,
  log: Logger,
): AccountValues | undefined {
  if (!game?.account || !account) return undefined;
  const { values, unfit } = declaredIn(game.account, account.data);
  if (unfit.length > 0)
    log.warn(
      { game: game.name, fields: unfit },
      "An account's data is of the wrong type or too large, so the game gets its defaults",
    );
  return Object.keys(values).length > 0 ? values : undefined;
}
