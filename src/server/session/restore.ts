import type { Coroutine } from "../../../shared/coroutine.ts";
import type { Action } from "../../../shared/protocol/requests.ts";
import type { Game } from "../engine/definition/game.ts";
import { ENGINE_FORMAT, migrated, migratedLevel, upgraded } from "../engine/migration.ts";
import { CURRENT_REVISION } from "../engine/revision.ts";
import type { FaultHandler } from "../engine/world/rules.ts";
import { withSharedTerrain } from "../levels/game-levels.ts";
import { compress, decompress } from "../store/compression.ts";
import type { JournalEntry } from "../store/entry.ts";
import { DamageError } from "../store/errors.ts";
import type { ProfileCredit, Snapshot, StoredMatch } from "../store/journal.ts";
import { MatchSession, type SessionData, UNPLAYED } from "./match-session.ts";

/** What a snapshot's state holds. */
export interface SnapshotData extends SessionData {
  /** What the profiles were given, in the very transaction that stored this. */
  readonly credited: readonly ProfileCredit[];
}

const NEW: SnapshotData = { ...UNPLAYED, credited: [] };

/** The entries and actions that cannot be applied while a prompt is open. */
const NEED_NO_PROMPT: ReadonlySet<string> = new Set<Action["type"] | "tick">([
  "tick",
  "queue",
  "undo",
  "undoEdit",
  "redo",
  "remove",
  "clear",
  "commit",
  "endTurn",
  "reopenTurn",
]);

export interface Restored {
  readonly session: MatchSession;
  readonly credited: readonly ProfileCredit[];
  /** Whether it was stored under an earlier version of its game, or by an earlier release. */
  readonly outdated: boolean;
}

export function snapshotOf(session: MatchSession, credited: readonly ProfileCredit[]): Snapshot {
  const saved: SnapshotData = { ...session.toJSON(), credited };
  return {
    engineFormat: ENGINE_FORMAT,
    gameVersion: session.game.version,
    state: compress(JSON.stringify(saved)),
  };
}

/** The snapshot, brought up to the present rules, and the entries since. It throws if they make no match. */
export function* restore(
  { record, snapshot, entries }: StoredMatch,
  game: Game,
  onFault: FaultHandler,
): Coroutine<Restored> {
  const format = snapshot?.engineFormat ?? ENGINE_FORMAT;
  if (format > ENGINE_FORMAT || record.rulesRevision > CURRENT_REVISION.number)
    throw new DamageError("It was stored by a later release of Takeback.");
  const version = snapshot?.gameVersion ?? record.gameVersion;
  if (version > game.version)
    throw new DamageError(
      `It was stored by version ${version} of its game, and this is version ${game.version}.`,
    );
  const saved = snapshot ? readSnapshot(snapshot) : NEW;
  const outdated = version < game.version || format < ENGINE_FORMAT;
  const level = migratedLevel(game, record.level, record.gameVersion);
  const stored = saved.match && migrated(game, upgraded(saved.match, format), version);
  const match = stored?.level ? { ...stored, level: withSharedTerrain(game, stored.level) } : stored;
  const session = new MatchSession(record, { game, level, onFault }, { ...saved, match });
  yield* session.catchUp();
  for (const entry of entries) {
    yield;
    while (outdated && isHeldUp(session, entry)) {
      session.apply({ type: "timeUp" });
      yield* session.catchUp();
    }
    const reply = session.apply(entry, { confirmed: true });
    if (!reply.ok && !outdated) throw new DamageError(`A stored entry is refused: ${reply.message}`);
    yield* session.catchUp();
  }
  // Whatever is wrong with the state should show now, before anything is written on top of it.
  for (const side of session.audiences) {
    yield;
    session.frame(side, () => false);
  }
  return { session, credited: saved.credited, outdated };
}

/**
 * Whether an open prompt keeps this entry from being applied. That can only be so if the rules have changed since it was
 * stored, and the prompt then has to get its default first.
 */
export function isHeldUp({ match }: MatchSession, entry: JournalEntry): boolean {
  if (!match?.prompt) return false;
  if (entry.type === "intent") return NEED_NO_PROMPT.has(entry.intent.action.type);
  return NEED_NO_PROMPT.has(entry.type === "bot" ? entry.action.type : entry.type);
}

export function readSnapshot({ state }: Snapshot): SnapshotData {
  try {
    const saved: SnapshotData = JSON.parse(decompress(state));
    if (saved.players.length > 0 && Array.isArray(saved.credited)) return saved;
  } catch {
    // The parser's own message would quote hidden state into the log.
  }
  throw new DamageError("Its snapshot cannot be read.");
}
