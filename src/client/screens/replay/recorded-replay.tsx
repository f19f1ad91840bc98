/** A replay with no match behind it: that of a link, or of a file. */
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Outcome, PanelItem } from "../../../../shared/protocol/frame.ts";
import { sidesOf } from "../../../../shared/protocol/recording.ts";
import { BLANK, changed, REVEALED } from "../../../../shared/protocol/replay.ts";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { Recording } from "../../connection/recording.ts";
import { viewOf } from "../../connection/view.ts";
import { useApp } from "../app-context.ts";
import { ArtContext, forgoArt, useArt } from "../common/art.ts";
import { ResultDialog } from "../match/dialogs/result.tsx";
import { Card, NewGame, Problem } from "../widgets/card.tsx";
import { useAttempt } from "../widgets/hooks.ts";
import { inWords } from "../widgets/in-words.ts";
import type { ReplaySource } from "./playback.ts";
import { Viewer } from "./viewer.tsx";

export function LinkedReplay({ replayKey }: { replayKey: string }): VNode {
  const { server } = useApp();
  const [recording, setRecording] = useState<Recording | null>(null);
  const { problem, run } = useAttempt();
  useEffect(() => run(async () => setRecording(await server.recording(replayKey))), []);
  if (recording) return <RecordedReplay recording={recording} hasArt={!recording.hasPlainLooks} />;
  if (problem === null) return <Card>Loading…</Card>;
  return (
    <Card>
      <h1>This replay cannot be shown</h1>
      <Problem text={problem} />
      <NewGame primary />
    </Card>
  );
}

/** `hasArt` lets the game's pictures and sounds be fetched from this server. */
export function RecordedReplay({ recording, hasArt }: { recording: Recording; hasArt: boolean }): VNode {
  const source = useMemo(() => sourceOf(recording, hasArt), [recording]);
  const art = useArt(source.game, source.level);
  const [showsResult, setShowsResult] = useState(false);
  const { game, outcome, hasPlainLooks } = recording;
  const showResult = (): void => setShowsResult(true);
  return (
    <ArtContext.Provider value={art}>
      <Viewer
        source={source}
        title={`${game.title} replay`}
        remark={
          hasPlainLooks ? "The server no longer had this game, so its pieces are drawn plainly." : undefined
        }
        offersViewpoints
        onEnd={showResult}
      >
        {outcome && (
          <button type="button" onClick={showResult}>
            Result
          </button>
        )}
        <a class="button" href="./">
          Home
        </a>
      </Viewer>
      {outcome && showsResult && <Result {...{ source, outcome }} onClose={() => setShowsResult(false)} />}
    </ArtContext.Provider>
  );
}

interface ResultProps {
  readonly source: ReplaySource;
  readonly outcome: Outcome;
  readonly onClose: () => void;
}

function Result({ source, outcome, onClose }: ResultProps): VNode {
  const { game, view, level } = source;
  const [panel, setPanel] = useState<readonly PanelItem[]>([]);
  useEffect(() => {
    if (outcome.summary) return;
    void source.replay({ viewpoint: REVEALED }).then((last) => {
      if (last.ok) setPanel(last.changes.reduce(changed, last.opening).panel);
    });
  }, []);
  return (
    <ResultDialog {...{ game, outcome, onClose }} view={{ ...view, panel }}>
      <small>
        {game.title}: {inWords(level)}, played by{" "}
        {view.seats.map(({ id, name, side }) => (
          <span key={id}>
            {id > 0 && ", "}
            <bdi>{name}</bdi>
            {view.room.sides.length > 1 && ` (${inWords(side)})`}
          </span>
        ))}
      </small>
    </ResultDialog>
  );
}

/** As a spectator would have it, of a game in which nothing can be done. */
function sourceOf(recording: Recording, hasArt: boolean): ReplaySource {
  const { level, terrain, seats, outcome, replay } = recording;
  const unplayable = { help: [], tutorial: [], policies: [], commands: [], canCommit: false };
  const game = { ...recording.game, ...unplayable, minPlayers: seats.length, maxPlayers: seats.length };
  if (!hasArt) forgoArt(game);
  const idle = { connected: true, turn: 1, planning: false, ended: false, canRedo: false };
  const tallies = seats.map(({ tally }) => tally);
  const view = viewOf(
    {
      ...BLANK,
      ...{ phase: "over", tick: 0, deadline: null, ghosts: [], entries: [], talk: [], outcome },
      capacity: seats.length,
      seats: seats.map(({ name, side }, id) => ({ id, name, side, ...idle })),
      room: { sides: sidesOf(recording), bots: [], stoodIn: [], resigned: [], tallies, rematch: false },
    },
    { seat: NO_SEAT, side: "" },
  );
  return { game, level, terrain, view, replay };
}
