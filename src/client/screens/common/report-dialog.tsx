import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SeatFrame, TalkLine } from "../../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import type { Player } from "../../connection/index.ts";
import { Problem } from "../widgets/card.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { DoneButton } from "../widgets/done-button.tsx";
import { orThrow, useAttempt } from "../widgets/hooks.ts";
import { useIsSettled } from "../widgets/settled.ts";
import "../styles/report.css";

export interface ReportProps {
  readonly player: Player;
  /** The seat whose name is meant. Without one, the player picks one of the lines. */
  readonly seat?: SeatFrame;
  readonly lines?: readonly TalkLine[];
}

export function ReportDialog({ onClose, ...report }: ReportProps & { onClose: () => void }): VNode {
  const [isSent, setSent] = useState(false);
  return (
    <Dialog title={report.seat ? "Report a name" : "Report a line"} onClose={onClose}>
      <p role="status">{isSent && "Thank you. The server's operator has your report."}</p>
      {isSent ? <DoneButton onClick={onClose} /> : <ReportForm {...report} onSent={() => setSent(true)} />}
    </Dialog>
  );
}

function ReportForm({ player, seat, lines = [], onSent }: ReportProps & { onSent: () => void }): VNode {
  // As they were at the opening, since new lines would move the one that is about to be picked.
  const [offered] = useState(() => [...lines].reverse());
  const [line, setLine] = useState(offered.length === 1 ? offered[0]?.id : undefined);
  const [reason, setReason] = useState("");
  const { busy, problem, run } = useAttempt();
  const isReady = useIsSettled() && !busy;
  const target = seat ? { seat: seat.id } : line !== undefined && { line };

  function submit(event: Event): void {
    event.preventDefault();
    if (target) run(() => orThrow(player.report(target, reason.trim() || undefined)).then(onSent));
  }

  return (
    <form class="report-form" onSubmit={submit}>
      {seat ? (
        <p>
          The server's operator will see the name <bdi>{seat.name}</bdi>, and who reported it.
        </p>
      ) : (
        <>
          <fieldset>
            <legend>Which line? The latest is first</legend>
            {offered.map(({ id, name, text }) => (
              <label key={id}>
                <input type="radio" name="line" required checked={id === line} onChange={() => setLine(id)} />
                <span>
                  <bdi>{name}</bdi> <bdi>{text}</bdi>
                </span>
              </label>
            ))}
          </fieldset>
          <p>The server's operator will see the line, and who reported it.</p>
        </>
      )}
      <label class="field">
        Reason (optional)
        <input
          type="text"
          value={reason}
          maxLength={LIMITS.reasonLength}
          onInput={(event) => setReason(event.currentTarget.value)}
        />
      </label>
      <Problem text={problem} />
      <button type="submit" class="primary" disabled={!isReady}>
        Send the report
      </button>
    </form>
  );
}
