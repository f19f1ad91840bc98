/** The choices that a game offers before a match. */
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LobbyChoice, Locks, Picks } from "../../../../shared/protocol/choice.ts";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import { lockOn } from "../../../../shared/protocol/locks.ts";
import type { Profile } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import { profileKey } from "../storage/browser-storage.ts";
import { Choice } from "../widgets/choice.tsx";
import { Icon } from "../widgets/icon.tsx";
import { ArtContext, useArt } from "./art.ts";
import { GameIcon } from "./game-icon.tsx";

export function choicesPer({ lobby = [] }: GameInfo, per: LobbyChoice["per"]): LobbyChoice[] {
  return lobby.filter((choice) => choice.per === per);
}

/** Such as "Class: Knight". */
export function describePicks(choices: readonly LobbyChoice[], picks: Picks | undefined): string[] {
  return choices.map((choice) => `${choice.label}: ${pickedOf(choice, picks)?.label}`);
}

function pickedOf(choice: LobbyChoice, picks: Picks = {}): LobbyChoice["choices"][number] | undefined {
  const find = (wanted: string | undefined): LobbyChoice["choices"][number] | undefined =>
    choice.choices.find(({ value }) => value === wanted);
  return find(picks[choice.name]) ?? find(choice.default);
}

interface Props {
  readonly game: GameInfo;
  readonly level: string;
  readonly choices: readonly LobbyChoice[];
  readonly picks: Picks | undefined;
  /** Those of a seat in a lobby. By default, those that this browser's profile has now. */
  readonly locks?: Locks | undefined;
  /** Whose they are, if not the reader's. */
  readonly owner?: string;
  /** Is given the one pick that has changed. */
  readonly onPick: (change: Picks) => void;
}

/** The same behind one line that says what is picked, where a button to go on with the defaults must stay in view. */
export function FoldedPicks({ lead, ...props }: Props & { readonly lead?: string }): VNode | null {
  if (props.choices.length === 0) return null;
  return (
    <details class="folded-picks">
      <summary>{[lead, ...describePicks(props.choices, props.picks)].filter(Boolean).join(" · ")}</summary>
      <PickFields {...props} />
    </details>
  );
}

export function PickFields(props: Props): VNode | null {
  return props.choices.length > 0 ? <Fields {...props} /> : null;
}

/** A new player's until the server has answered, or if it cannot. */
function useLocks(game: GameInfo, given: Locks | undefined): Locks | undefined {
  const { server } = useApp();
  const [profile, setProfile] = useState<Profile>();
  const isNeeded = game.locks !== undefined && given === undefined;
  useEffect(() => {
    if (isNeeded) server.profile(profileKey()).then(setProfile, () => undefined);
  }, [server, isNeeded]);
  return given ?? profile?.games[game.name]?.progress?.locks ?? game.locks;
}

function Fields({ game, level, choices, picks, locks: given, owner, onPick }: Props): VNode {
  const locks = useLocks(game, given);
  return (
    <ArtContext.Provider value={useArt(game, level)}>
      <div class="picks">
        {choices.map((choice) => {
          const picked = pickedOf(choice, picks);
          const help = [choice.help, picked?.help].filter(Boolean).join(" ");
          const lockOf = (value: string): string | undefined => lockOn(locks, choice.name, value);
          const locked = choice.choices.filter(({ value }) => lockOf(value) !== undefined);
          return (
            <div key={choice.name}>
              <Choice
                label={owner === undefined ? choice.label : `${choice.label} of ${owner}`}
                values={choice.choices}
                value={picked}
                isDisabled={(each) => locked.includes(each)}
                face={(each) => (
                  <>
                    {locked.includes(each) ? <Icon name="lock" /> : <GameIcon icon={each.icon} />}
                    {each.label}
                  </>
                )}
                onChange={({ value }) => onPick({ [choice.name]: value })}
              />
              {help && <small aria-live="polite">{help}</small>}
              {locked.map(({ value, label }) => (
                <small key={value}>
                  {label} is locked. {lockOf(value)}
                </small>
              ))}
            </div>
          );
        })}
      </div>
    </ArtContext.Provider>
  );
}
