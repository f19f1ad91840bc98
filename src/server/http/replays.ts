import { type Request, Router } from "express";
import { linkedTurnSchema, replayLinkSchema, ticketSchema } from "../../../shared/protocol/requests.ts";
import type { Lobby } from "../lobby/lobby.ts";
import { checkMayBeShared, type FinishedMatches } from "../replay/finished-matches.ts";
import type { ReplayReader } from "../replay/replay-reader.ts";
import { checkDayIsOver } from "../session/daily.ts";
import { NO_STORE, refused } from "../session/refusals.ts";
import type { MatchRecord } from "../store/journal.ts";
import { type AnswerOptions, bodyOf, send } from "./answers.ts";
import { sendParts } from "./send-parts.ts";

export interface ReplayRoutesOptions extends AnswerOptions {
  readonly lobby: Lobby;
  readonly replays: ReplayReader;
  readonly finished: FinishedMatches;
}

/** A finished match's export and link. They belong behind the API's limits and its reader of bodies. */
export function replayRoutes(options: ReplayRoutesOptions): Router {
  const { lobby, replays, finished, limits } = options;

  /** The finished match of the request's ticket. It is loaded only if the store does not have its end. */
  async function recordFor(request: Request): Promise<MatchRecord> {
    const { ticket } = bodyOf(request, ticketSchema);
    const address = limits.addressOf(request);
    const { id, ticketHash } = await lobby.seatOf(ticket, address);
    const find = (): Promise<MatchRecord | undefined> => finished.recordFor(id, ticketHash, address);
    const record = (await find()) ?? (await lobby.prepareExport(ticket, address).then(find));
    if (!record) throw refused(NO_STORE);
    return record;
  }

  return Router()
    .post("/export", async (request, response) => {
      const record = await recordFor(request);
      const verdict = checkDayIsOver(record);
      if (!verdict.ok) throw refused(verdict);
      await replays.export(record.id, limits.addressOf(request), (parts) =>
        sendParts(response.set("Cache-Control", "no-store"), parts),
      );
    })
    .post("/replay/link", async (request, response) => {
      const record = await recordFor(request);
      checkMayBeShared(record);
      await send(options, response, { key: await finished.keyOf(record.id) });
    })
    .post("/replay", async (request, response) => {
      const { key } = bodyOf(request, replayLinkSchema);
      await send(options, response, await finished.head(key, limits.addressOf(request)));
    })
    .post("/replay/turn", async (request, response) => {
      const { key, ...wanted } = bodyOf(request, linkedTurnSchema);
      const sender = { address: limits.addressOf(request), isGone: () => response.closed };
      const answer = await finished.turn(key, wanted, sender);
      if (!answer.ok) throw refused(answer);
      await send(options, response, answer);
    });
}
