/** The ways into the viewer, which is fetched when it is first needed. */
import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Card, Problem } from "../widgets/card.tsx";
import { messageOf } from "../widgets/hooks.ts";
import { onDemand } from "../widgets/on-demand.tsx";
import type { LiveReplayProps } from "./live-replay.tsx";

const Loading = (): VNode => <Card>Loading…</Card>;
const LiveReplay = onDemand(async () => (await import("./live-replay.tsx")).LiveReplay, Loading);
const LinkedReplay = onDemand(async () => (await import("./recorded-replay.tsx")).LinkedReplay, Loading);
const FileReplay = onDemand(async () => (await import("./file-replay.tsx")).FileReplay, Loading);

/** Of the match that a player is in. */
export function Replay(props: LiveReplayProps): VNode {
  return (
    <Guarded onClose={props.onClose}>
      <LiveReplay {...props} />
    </Guarded>
  );
}

/** Of a link's match, or with an empty key of the file that was chosen. */
export function SharedReplay({ replayKey }: { replayKey: string }): VNode {
  return (
    <Guarded onClose={() => location.assign("./")}>
      {replayKey ? <LinkedReplay replayKey={replayKey} /> : <FileReplay />}
    </Guarded>
  );
}

/** A replay that fails must not take the match behind it along. */
function Guarded({ onClose, children }: { onClose: () => void; children: ComponentChildren }): VNode {
  const [failure] = useErrorBoundary();
  if (!failure) return <>{children}</>;
  return (
    <Card>
      <h1>This replay cannot be shown</h1>
      <Problem text={messageOf(failure)} />
      <button type="button" class="primary" onClick={onClose}>
        Back
      </button>
    </Card>
  );
}
