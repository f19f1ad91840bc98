import type { VNode } from "preact";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import { ABSENCE_DEFAULTS, hasLongTurns } from "../../../../shared/protocol/limits.ts";
import type { Setup } from "../../../../shared/protocol/requests.ts";
import { Flag } from "../widgets/choice.tsx";
import { type Choices, plain, Select } from "../widgets/select.tsx";

/** What only matters when others play too. */
export type Terms = Pick<
  Setup,
  "players" | "turnSeconds" | "standInSeconds" | "missedTurns" | "onMissed" | "public" | "spectators"
>;

const TURN_SECONDS: Choices = [
  ["", "No limit"],
  ["30", "30 seconds"],
  ["60", "1 minute"],
  ["180", "3 minutes"],
  ["3600", "1 hour"],
  ["86400", "1 day"],
  ["604800", "1 week"],
];

const MISSED_TURNS: Choices = [
  ["1", "1 missed turn"],
  ["2", "2 missed turns"],
  ["3", "3 missed turns"],
  ["5", "5 missed turns"],
];

const ON_MISSED: Choices = [
  ["bot", "A bot stands in"],
  ["forfeit", "They forfeit"],
];

const STAND_IN_SECONDS: Choices = [
  ["", "Never"],
  ["30", "After 30 seconds"],
  ["120", "After 2 minutes"],
];

/** As far as this game allows them. They may have been chosen for another. */
export function termsFor(game: GameInfo, terms: Terms): Terms {
  const players = Math.min(terms.players ?? 2, game.maxPlayers);
  const allowed = { ...terms, players, turnSeconds: game.realTime ? undefined : terms.turnSeconds };
  const { missedTurns = ABSENCE_DEFAULTS.missedTurns, onMissed = ABSENCE_DEFAULTS.onMissed } = terms;
  // A bot that stood in after minutes would play every turn of a match over days.
  if (hasLongTurns(allowed)) return { ...allowed, missedTurns, onMissed, standInSeconds: undefined };
  return { ...allowed, missedTurns: undefined, onMissed: undefined };
}

interface Props {
  readonly game: GameInfo;
  readonly terms: Terms;
  readonly onChange: (terms: Terms) => void;
}

export function TermsFields({ game, terms, onChange }: Props): VNode {
  const counts = Array.from({ length: game.maxPlayers - 1 }, (_, index) => String(index + 2));
  const number = (
    key: "players" | "turnSeconds" | "standInSeconds" | "missedTurns",
    label: string,
    choices: Choices,
  ): VNode => (
    <Select
      label={label}
      value={String(terms[key] ?? "")}
      choices={choices}
      onChange={(value) => onChange({ ...terms, [key]: value ? Number(value) : undefined })}
    />
  );
  const flag = (key: "public" | "spectators", label: string): VNode => (
    <Flag
      label={label}
      checked={terms[key] ?? false}
      onChange={(checked) => onChange({ ...terms, [key]: checked })}
    />
  );
  return (
    <>
      <div class="fields">
        {number("players", "Players", plain(counts))}
        {!game.realTime && number("turnSeconds", "Time per turn", TURN_SECONDS)}
      </div>
      {hasLongTurns(terms) && (
        <div class="fields">
          {number("missedTurns", "Absent after", MISSED_TURNS)}
          <Select
            label="What follows"
            value={terms.onMissed}
            choices={ON_MISSED}
            onChange={(value) => onChange({ ...terms, onMissed: value === "forfeit" ? "forfeit" : "bot" })}
          />
        </div>
      )}
      <div class="fields">
        {!hasLongTurns(terms) && number("standInSeconds", "A bot stands in", STAND_IN_SECONDS)}
        <div class="field">
          {flag("public", "List it in public")}
          {flag("spectators", "Allow spectators")}
        </div>
      </div>
    </>
  );
}
