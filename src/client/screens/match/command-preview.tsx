import type { VNode } from "preact";
import type { Preview } from "../../../../shared/protocol/frame.ts";
import type { Candidate } from "../../input/commands/builder-state.ts";
import { Icon } from "../widgets/icon.tsx";
import { describeCost, RISK_WORDS, risksOf, warningsOf } from "./describe.ts";
import { describeLabelled } from "./describe-labelled.ts";
import { useMatch } from "./match-context.ts";

/** Whether someone known would see or hear an actor, and whatever else would go otherwise than asked. */
export function Risks({ preview }: { preview: Pick<Preview, "marks"> }): VNode {
  return (
    <>
      {risksOf(preview).map((sense) => (
        <b key={sense} class="risk" data-sense={sense}>
          <Icon name={sense} />
          {RISK_WORDS[sense]}
        </b>
      ))}
      {warningsOf(preview).map((text) => (
        <b key={text} class="risk">
          {text}
        </b>
      ))}
    </>
  );
}

/** A command that might be queued, with what it would cost and risk, or why it would be refused. */
export function CommandPreview({ candidate: { aim, answer, labels } }: { candidate: Candidate }): VNode {
  const { player } = useMatch();
  if (answer?.ok === false) return <span class="why">{answer.message}</span>;
  return (
    <span class="prospect">
      <span>{describeLabelled(player, aim.command, labels)}</span>{" "}
      {answer && (
        <>
          <b class="cost">{describeCost(answer, player.game)}</b> <Risks preview={answer} />
        </>
      )}
    </span>
  );
}
