/** What an operator can do to a player, from wherever the player is named. */
import type { VNode } from "preact";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import type { SanctionRequest } from "../../../shared/protocol/moderation.ts";
import { describeDuration } from "../screens/widgets/duration.ts";
import { AskingAction } from "./action.tsx";

interface Props {
  readonly player: string;
  readonly name: string;
}

const HOURS = [1, 24, 7 * 24, 30 * 24, 365 * 24];
const DEFAULT_HOURS = 24;

export function PlayerActions({ player, name }: Props): VNode {
  const who = <bdi class="named">{name}</bdi>;
  const post = (action: string) => ({ method: "POST", path: ["players", player, action] }) as const;
  return (
    <>
      <AskingAction
        label="Rename"
        question="Rename this player?"
        request={post("rename")}
        bodyOf={(fields) => ({ name: fields.get("name") })}
        done={<>{who} was renamed.</>}
      >
        <p>
          {who} gets this name in every past match, and in every new one until you lift it. Lifting does not
          bring the old name back.
        </p>
        <label class="field">
          New name
          <input type="text" name="name" required pattern=".*\S.*" maxLength={LIMITS.nameLength} />
        </label>
      </AskingAction>
      <AskingAction
        label="Mute"
        question="Mute this player?"
        request={post("mute")}
        bodyOf={sanctionIn}
        done={<>{who} is muted.</>}
      >
        <p>{who} can play on, but cannot chat or ping in any match.</p>
        <SanctionFields />
      </AskingAction>
      <AskingAction
        label="Ban"
        question="Ban this player?"
        request={post("ban")}
        bodyOf={sanctionIn}
        done={<>{who} is banned.</>}
      >
        <p>
          {who} is kicked from every match, and cannot create or join one. Lifting the ban gives no seat back.
        </p>
        <SanctionFields />
      </AskingAction>
      <AskingAction
        label="Erase"
        question="Erase this player?"
        request={post("erase")}
        done="The player was erased."
      >
        <p>
          The server deletes the name, chat, record, ratings, devices and sign-in of {who}. Matches stay for
          the others, under no name. Bots take the running seats, and a lobby that the player hosts is closed.
        </p>
        <p>This cannot be undone. A mute or ban stays only if the player has an account.</p>
      </AskingAction>
    </>
  );
}

export function Kick({ player, name, matchId }: Props & { matchId: string }): VNode {
  const who = <bdi class="named">{name}</bdi>;
  return (
    <AskingAction
      label="Kick"
      question="Kick this player?"
      request={{ method: "POST", path: ["matches", matchId, "kick"], body: { player } }}
      done={<>{who} was kicked.</>}
    >
      <p>
        {who} loses the seat in this match, and a bot takes it for good. In a lobby the seat becomes free, and
        a lobby that loses its host is deleted.
      </p>
    </AskingAction>
  );
}

function SanctionFields(): VNode {
  return (
    <>
      <label class="field">
        Length
        <select name="hours">
          {HOURS.map((hours) => (
            <option key={hours} value={hours} selected={hours === DEFAULT_HOURS}>
              {describeDuration(hours * 3600)}
            </option>
          ))}
          <option value="">Until it is lifted</option>
        </select>
      </label>
      <label class="field">
        Reason, which the player is told (optional)
        <input type="text" name="reason" maxLength={LIMITS.reasonLength} />
      </label>
    </>
  );
}

function sanctionIn(fields: FormData): SanctionRequest {
  return {
    hours: Number(fields.get("hours")) || undefined,
    reason: `${fields.get("reason")}`.trim() || undefined,
  };
}
