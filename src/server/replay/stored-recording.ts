/** What a match's snapshot says of it, read as plain data: the match is not loaded, and no rule runs. */
import { capitalised } from "../../../shared/capitalised.ts";
import type { KindInfo } from "../../../shared/protocol/game-info.ts";
import type { GameLooks, RecordingHead } from "../../../shared/protocol/recording.ts";
import { type Change, REVEALED } from "../../../shared/protocol/replay.ts";
import { blankOf } from "../../../shared/space/terrain/cells.ts";
import { withPolicy } from "../engine/definition/define-game.ts";
import type { Game } from "../engine/definition/game.ts";
import { ledgerOf } from "../engine/definition/knowledge.ts";
import { readVariable } from "../engine/definition/variable.ts";
import type { MatchData } from "../engine/match-data.ts";
import { ENGINE_FORMAT } from "../engine/migration.ts";
import type { CpuAccount } from "../scheduling/cpu-account.ts";
import type { SessionData } from "../session/match-session.ts";
import { readSnapshot } from "../session/restore.ts";
import { DamageError } from "../store/errors.ts";
import type { Journal, MatchRecord, StoredMatch } from "../store/journal.ts";

interface Played extends Pick<SessionData, "players"> {
  readonly match: MatchData;
}

const PLAIN_TICK_MS = 200;
const PLAIN_COLOURS = ["#e0a458", "#5fb0d9", "#d96c75", "#7cc48a", "#b58fdb", "#d9d06a"];

/** Undefined if the match had not started by its last snapshot. */
export function playedOf({ snapshot }: StoredMatch): Played | undefined {
  if (!snapshot) return undefined;
  if (snapshot.engineFormat > ENGINE_FORMAT)
    throw new DamageError("It was stored by a later release of Takeback.");
  const { players, match } = readSnapshot(snapshot);
  return match ? { players, match } : undefined;
}

/** Undefined if the match has not started. The store keeps no looks, so they are those of the game as it is served now. */
export async function recordingHeadOf(
  journal: Journal,
  stored: StoredMatch,
  game: Game | undefined,
  account: CpuAccount,
): Promise<RecordingHead | undefined> {
  const { record, position } = stored;
  for await (const page of journal.replayTicks(record.id, REVEALED, position)) {
    await account.nextSlice();
    const opening = account.run(() => firstOf(page));
    if (!opening) continue;
    await account.nextSlice();
    return account.run(() => {
      const played = playedOf(stored);
      return played && headOf(record, played, opening.change, game);
    });
  }
  return undefined;
}

function headOf(
  record: MatchRecord,
  { players, match }: Played,
  opening: Change | undefined,
  game: Game | undefined,
): RecordingHead {
  const { name: level, terrain } = record.level;
  // The game may have changed its kind of ground since. Only on unexplored ground do the patches hold every cell.
  const patched = (opening?.ground ?? []).reduce(
    (sum, { cells }) => sum + cells.replaceAll(".", "").length,
    0,
  );
  const isUnexplored = terrain.shape !== "waypoints" && patched === terrain.cells.length;
  const plain = plainLooksOf(record.game, match);
  const looks = game ? looksOf(game, record.terms.policy) : plain;
  return {
    game: {
      ...looks,
      kinds: { ...plain.kinds, ...looks.kinds },
      ground: isUnexplored ? "unexplored" : undefined,
    },
    hasPlainLooks: !game,
    level,
    terrain: isUnexplored ? blankOf(terrain) : terrain,
    seats: players.map(({ name, side }, seat) => {
      const { statistics, achievements } = readVariable(match.notes, ledgerOf(seat));
      return { name, side, tally: { statistics, achievements } };
    }),
    outcome: match.outcome,
  };
}

function firstOf<T>([first]: Iterable<T>): T | undefined {
  return first;
}

function looksOf(game: Game, policy: string): GameLooks {
  const { info } = game.info.policies.includes(policy) ? withPolicy(game, policy) : game;
  const { name, title, kinds, effects, achievements, realTime, tickMs } = info;
  return { name, title, kinds, effects, achievements, realTime, tickMs };
}

/** Figures for the kinds that acted, and boxes for the rest. */
function plainLooksOf(name: string, { briefing, entities, minds }: MatchData): GameLooks {
  const thinkers = new Set(minds.map(({ id }) => id));
  const kinds = new Map<string, KindInfo>();
  for (const { id, kind, seat } of [...entities, ...briefing]) {
    if (kinds.has(kind)) continue;
    const shape = seat !== null || thinkers.has(id) ? "figure" : "box";
    const colour = PLAIN_COLOURS[kinds.size % PLAIN_COLOURS.length] ?? "";
    kinds.set(kind, { label: capitalised(kind), look: { shape, colour }, lookWhen: {}, points: 0 });
  }
  const pace = { realTime: false, tickMs: PLAIN_TICK_MS };
  return { name, title: capitalised(name), kinds: Object.fromEntries(kinds), achievements: [], ...pace };
}
