import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Picks } from "../../../../../shared/protocol/choice.ts";
import { NO_SEAT } from "../../../../../shared/protocol/socket.ts";
import type { Player } from "../../../connection/index.ts";
import { replayKeyIn, replayLinkTo } from "../../../connection/recording.ts";
import { inspectFragment } from "../../../inspector/routes.ts";
import { useApp } from "../../app-context.ts";
import { choicesPer, FoldedPicks } from "../../common/picks.tsx";
import { courseOf } from "../../home/careers.ts";
import { playSolo } from "../../home/solo.ts";
import { useRematchOffer } from "../../lobby/rematch-offer.ts";
import { serverPassword } from "../../storage/browser-storage.ts";
import { DEFAULT_NAME, NewGame, PasswordField, Problem } from "../../widgets/card.tsx";
import { Copyable } from "../../widgets/copyable.tsx";
import { useAttempt } from "../../widgets/hooks.ts";
import { inWords } from "../../widgets/in-words.ts";
import { saveFile } from "../../widgets/save-file.ts";
import { useMatch } from "../match-context.ts";

function picksForNext({ view: { room, seat }, rematchPicks }: Player): Picks {
  return { ...room.picks?.match, ...room.picks?.seats[seat], ...rematchPicks };
}

/** A rematch starts as soon as it is full, so its choices are made here. The match's are up to whoever opens it. */
function NextPicks(): VNode {
  const { player } = useMatch();
  const { game, level, view } = player;
  const [picks, setPicks] = useState(() => picksForNext(player));
  const choices = [...choicesPer(game, "seat"), ...(view.room.rematch ? [] : choicesPer(game, "match"))];

  function onPick(change: Picks): void {
    player.rematchPicks = { ...player.rematchPicks, ...change };
    setPicks(picksForNext(player));
  }

  return <FoldedPicks lead="Next match" {...{ game, level, choices, picks, onPick }} />;
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}

/** What can be done with a finished match. */
export function ResultActions(): VNode {
  const { player, modal } = useMatch();
  const { game, view, setup } = player;
  const { server, catalogue, address, enterMatch } = useApp();
  const attempt = useAttempt();
  const [lacksPassword] = useState(!serverPassword());
  const [sharedLink, setSharedLink] = useState<string | null>(null);
  const rematch = useRematchOffer(player);
  const isSeated = view.seat !== NO_SEAT;
  // Joining a rematch takes no password, but replacing one that has no seat left does.
  const asksPassword = attempt.problem !== null || (lacksPassword && !view.room.rematch);

  const levels = courseOf(catalogue.games.find(({ name }) => name === game.name));
  const wonAlone =
    view.outcome?.winners.includes(view.side) && view.seats.length - view.room.bots.length === 1;
  const place = levels.indexOf(player.level);
  const nextLevel = isSeated && wonAlone && place >= 0 ? levels[place + 1] : undefined;

  async function goOn(): Promise<void> {
    const name = view.seats[view.seat]?.name ?? DEFAULT_NAME;
    const picks = game.lobby && picksForNext(player);
    enterMatch(
      await playSolo(server, { game: game.name, name, level: nextLevel, policy: setup.policy, picks }),
    );
  }

  async function share(): Promise<void> {
    // The page may be hosted apart from its server, or be known to others by another address.
    setSharedLink(replayLinkTo(address, replayKeyIn(await server.replayLink(player.ticket)) ?? ""));
  }

  async function save(): Promise<void> {
    saveFile(`${game.name}-${player.matchId}.replay`, new Blob([await server.export(player.ticket)]));
  }

  return (
    <>
      {isSeated && catalogue.needsPassword && asksPassword && <PasswordField />}
      {isSeated && <NextPicks />}
      {nextLevel && (
        <button type="button" class="primary large" disabled={attempt.busy} onClick={() => attempt.run(goOn)}>
          Next level: {inWords(nextLevel)}
        </button>
      )}
      <div class="buttons">
        {isSeated && (
          <button
            type="button"
            class={nextLevel ? "" : "primary"}
            disabled={attempt.busy}
            onClick={() => attempt.run(rematch.take)}
          >
            {rematch.label}
          </button>
        )}
        <NewGame />
      </div>
      <div class="buttons quiet">
        <button type="button" onClick={() => modal.set("replay")}>
          Watch the replay
        </button>
        <a class="button" href={inspectFragment(player.invite)}>
          Inspect
        </a>
        {isSeated && (
          <>
            <button type="button" disabled={attempt.busy} onClick={() => attempt.run(share)}>
              Share
            </button>
            <button type="button" disabled={attempt.busy} onClick={() => attempt.run(save)}>
              Export
            </button>
          </>
        )}
      </div>
      {sharedLink && (
        <div ref={bringIntoView}>
          <Copyable label="Replay link" text={sharedLink} />
          <small>Anyone who has it can watch the match and see the players' names, but not the chat.</small>
        </div>
      )}
      <Problem text={attempt.problem} />
    </>
  );
}
