import { type Request, type Response, Router } from "express";
import type { z } from "zod";
import { parse } from "../../../shared/protocol/parse.ts";
import { linkedTurnSchema, replayLinkSchema, ticketSchema } from "../../../shared/protocol/requests.ts";
import type { Lobby } from "../lobby/lobby.ts";
import { isSecret, matchIdOf } from "../lobby/tickets.ts";
import { checkMayBeShared, type FinishedMatches } from "../replay/finished-matches.ts";
import type { ReplayReader } from "../replay/replay-reader.ts";
import { CpuAccount, type Thread } from "../scheduling/cpu-account.ts";
import { checkDayIsOver } from "../session/daily.ts";
import { NO_STORE, refused, UNKNOWN_TICKET } from "../session/refusals.ts";
import { hashOf } from "../store/hash.ts";
import type { MatchRecord } from "../store/journal.ts";
import type { AddressLimits } from "./address-limits.ts";
import { sendParts } from "./send-parts.ts";

export interface ReplayRoutesOptions {
  readonly lobby: Lobby;
  readonly replays: ReplayReader;
  readonly finished: FinishedMatches;
  readonly limits: AddressLimits;
  readonly thread: Thread;
}

/** A finished match's export and link. They belong behind the API's limits and its reader of bodies. */
export function replayRoutes({ lobby, replays, finished, limits, thread }: ReplayRoutesOptions): Router {
  async function send(request: Request, response: Response, body: object): Promise<void> {
    const account = CpuAccount.ofRequest(thread, limits.addressOf(request));
    await account.nextSlice();
    account.run(() => response.set("Cache-Control", "no-store").json(body));
  }

  /** The finished match of the request's ticket. It is loaded only if the store does not have its end. */
  async function recordFor(request: Request): Promise<MatchRecord> {
    const { ticket } = bodyOf(request, ticketSchema);
    const [id, address] = [matchIdOf(ticket), limits.addressOf(request)];
    if (!isSecret(id)) throw refused(UNKNOWN_TICKET);
    const find = (): Promise<MatchRecord | undefined> => finished.recordFor(id, hashOf(ticket), address);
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
      await send(request, response, { key: await finished.keyOf(record.id) });
    })
    .post("/replay", async (request, response) => {
      const { key } = bodyOf(request, replayLinkSchema);
      await send(request, response, await finished.head(key, limits.addressOf(request)));
    })
    .post("/replay/turn", async (request, response) => {
      const { key, ...wanted } = bodyOf(request, linkedTurnSchema);
      const sender = { address: limits.addressOf(request), isGone: () => response.closed };
      const answer = await finished.turn(key, wanted, sender);
      if (!answer.ok) throw refused(answer);
      await send(request, response, answer);
    });
}

function bodyOf<T>({ body }: Request, schema: z.ZodType<T>): T {
  const parsed = parse(schema, body);
  if (!parsed.ok) throw refused(parsed);
  return parsed.value;
}
