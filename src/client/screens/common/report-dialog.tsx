import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TalkLine } from "../../../../shared/protocol/frame.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import type { Player } from "../../connection/index.ts";
import { Problem } from "../widgets/card.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { DoneButton } from "../widgets/done-button.tsx";
import { orThrow, useAttempt } from "../widgets/hooks.ts";
import { useIsSettled } from "../widgets/settled.ts";
import "../styles/report.css";

/** A name and how to report it, or the lines of which the player picks one. */
export type ReportProps =
  | { readonly name: string; readonly send: (reason: string | undefined) => Promise<unknown> }
  | { readonly player: Player; readonly lines: readonly TalkLine[] };

export function ReportDialog({ onClose, ...report }: ReportProps & { onClose: () => void }): VNode {
  const [isSent, setSent] = useState(false);
  return (
    <Dialog title={"name" in report ? "Report a name" : "Report a line"} onClose={onClose}>
      <p role="status">{isSent && "Thank you. The server's operator has your report."}</p>
      {isSent ? <DoneButton onClick={onClose} /> : <ReportForm {...report} onSent={() => setSent(true)} />}
    </Dialog>
  );
}

function ReportForm({ onSent, ...report }: ReportProps & { onSent: () => void }): VNode {
  // As they were at the opening, since new lines would move the one that is about to be picked.
  const [offered] = useState(() => ("lines" in report ? [...report.lines].reverse() : []));
  const [line, setLine] = useState(offered.length === 1 ? offered[0]?.id : undefined);
  const [reason, setReason] = useState("");
  const { busy, problem, run } = useAttempt();
  const isReady = useIsSettled() && !busy;

  function submit(event: Event): void {
    event.preventDefault();
    const given = reason.trim() || undefined;
    if ("name" in report) run(() => report.send(given).then(onSent));
    else if (line !== undefined) run(() => orThrow(report.player.report({ line }, given)).then(onSent));
  }

  return (
    <form class="report-form" onSubmit={submit}>
      {"name" in report ? (
        <p>
          The server's operator will see the name <bdi>{report.name}</bdi>, and who reported it.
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
