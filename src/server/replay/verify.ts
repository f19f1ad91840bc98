import { finish } from "../../../shared/coroutine.ts";
import { REVEALED } from "../../../shared/protocol/replay.ts";
import type { Game } from "../engine/definition/game.ts";
import { ENGINE_FORMAT, migratedLevel } from "../engine/migration.ts";
import { CURRENT_REVISION } from "../engine/revision.ts";
import { MatchSession, UNPLAYED } from "../session/match-session.ts";
import { reasonOf } from "../store/errors.ts";
import { ReplayError, type ReplayFile } from "./replay-file.ts";

export type Verification =
  | { readonly same: true; readonly turns: number; readonly outcome: string; readonly hash: string }
  | { readonly same: false; readonly turn: number; readonly tick: number; readonly reason: string };

const EARLIER_RULES =
  "The match was begun under an earlier release, so a corrected rule may be the cause, or a migration that that release did not record.";

/** Plays the match again, and compares each tick with the file's. */
export function verify(file: ReplayFile, game: Game): Verification {
  checkFit(file, game);
  const migration = file.migrations?.find(({ from }) => from > 0);
  const expected = file.ticks.slice(0, migration?.from);
  const { session, refusal } = playAgain(file, game, migration?.from);
  const ticks = session.recorder.ticksOf(REVEALED);
  const index = expected.findIndex(([, , fingerprint], at) => ticks[at]?.fingerprint !== fingerprint);
  const recorded = expected[index];
  if (recorded) {
    const reason = ticks[index]
      ? "The state is not the recorded one."
      : (refusal ?? "The inputs end before it.");
    const hint = file.rulesRevision < CURRENT_REVISION.number ? ` ${EARLIER_RULES}` : "";
    return { same: false, turn: recorded[0], tick: recorded[1], reason: reason + hint };
  }
  if (migration) throw new ReplayError(`${migrationIn(file)} Every tick before that is the same.`);
  const { match } = session;
  if (!match || !(file.unfinished || (match.outcome && ticks.length === file.ticks.length)))
    throw new ReplayError("Its ticks end before the match does.");
  const outcome = match.outcome?.text ?? "The match was not over yet.";
  return { same: true, turns: match.turns.turn, outcome, hash: match.hash() };
}

function checkFit(file: ReplayFile, game: Game): void {
  if (game.name !== file.game)
    throw new ReplayError(`It is a match of "${file.game}", not of "${game.name}".`);
  // A match that was migrated in its lobby was played under the later version from the start.
  const version = file.migrations?.find(({ from }) => from === 0)?.version ?? file.gameVersion;
  if (game.version !== version) {
    const needs = `It needs version ${version} of its game, and this is version ${game.version}.`;
    throw new ReplayError(`${needs} ${migrationIn(file)}`.trim());
  }
  if (file.engineFormat > ENGINE_FORMAT || file.rulesRevision > CURRENT_REVISION.number)
    throw new ReplayError("It was exported by a later release of Takeback.");
}

/** Empty if one version of the game played all of it. */
function migrationIn({ migrations, ticks }: ReplayFile): string {
  const migration = migrations?.find(({ from }) => from > 0);
  if (!migration) return "";
  const [turn] = ticks[migration.from] ?? [];
  return `In turn ${turn} the match was migrated to version ${migration.version}, so no one version can play all of it again.`;
}

/** It stops once it has so many ticks. */
function playAgain(
  file: ReplayFile,
  game: Game,
  ticks = Infinity,
): { session: MatchSession; refusal?: string } {
  const { gameVersion, rulesRevision, seed, capacity, policy, bots, startsWhenFull } = file;
  const terms = { policy, bots, startsWhenFull, public: false, spectators: false, standInSeconds: null };
  const record = {
    id: "",
    invite: "",
    game: game.name,
    gameVersion,
    rulesRevision,
    level: file.level,
    seed,
    day: file.day,
    capacity,
    turnSeconds: null,
    terms,
  };
  try {
    const level = migratedLevel(game, file.level, gameVersion);
    // A fault in the rules was rolled back when the match was played, and is again.
    const session = new MatchSession(record, { game, level, onFault: () => undefined }, UNPLAYED);
    for (const entry of file.entries) {
      if (session.match?.outcome || session.recorder.ticksOf(REVEALED).length >= ticks) break;
      const reply = session.apply(entry, { confirmed: true });
      if (!reply.ok) return { session, refusal: `An input is refused: ${reply.message}` };
      finish(session.catchUp());
    }
    return { session };
  } catch (error) {
    throw new ReplayError(`It cannot be played: ${reasonOf(error)}`);
  }
}
