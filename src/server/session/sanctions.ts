/** What a player is told who has been muted or banned. */
import type { Sanction, SanctionKind } from "../../../shared/protocol/moderation.ts";
import { ok, type Reply, refuse } from "../../../shared/protocol/reply.ts";

export function checkMayJoin(sanctions: readonly Sanction[]): Reply {
  return check(sanctions, "ban", "banned");
}

/** A ban leaves a player their seats in finished matches, where they could otherwise go on talking. */
export function checkMayTalk(sanctions: readonly Sanction[]): Reply {
  const verdict = checkMayJoin(sanctions);
  return verdict.ok ? check(sanctions, "mute", "muted") : verdict;
}

function check(sanctions: readonly Sanction[], kind: SanctionKind, code: string): Reply {
  const sanction = sanctions.find((each) => each.kind === kind);
  if (!sanction) return ok;
  const { until, reason } = sanction;
  const end =
    until === null ? "" : ` until ${new Date(until).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return refuse(code, `The server's operator has ${code} you${end}.${reason ? ` Reason: ${reason}` : ""}`);
}
