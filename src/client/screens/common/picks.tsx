/** The choices that a game offers before a match. */
import type { VNode } from "preact";
import type { LobbyChoice, Picks } from "../../../../shared/protocol/choice.ts";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import { Choice } from "../widgets/choice.tsx";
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

function Fields({ game, level, choices, picks, owner, onPick }: Props): VNode {
  return (
    <ArtContext.Provider value={useArt(game, level)}>
      <div class="picks">
        {choices.map((choice) => {
          const picked = pickedOf(choice, picks);
          const help = [choice.help, picked?.help].filter(Boolean).join(" ");
          return (
            <div key={choice.name}>
              <Choice
                label={owner === undefined ? choice.label : `${choice.label} of ${owner}`}
                values={choice.choices}
                value={picked}
                face={({ icon, label }) => (
                  <>
                    <GameIcon icon={icon} />
                    {label}
                  </>
                )}
                onChange={({ value }) => onPick({ [choice.name]: value })}
              />
              {help && <small aria-live="polite">{help}</small>}
            </div>
          );
        })}
      </div>
    </ArtContext.Provider>
  );
}
