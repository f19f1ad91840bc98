import type { Logger } from "pino";
import type { Coroutine } from "../../../shared/coroutine.ts";
import { freeze, type Json } from "../../../shared/json.ts";
import type { Locks } from "../../../shared/protocol/choice.ts";
import type { PanelWidget } from "../../../shared/protocol/frame.ts";
import type { CareerProgress } from "../../../shared/protocol/profile.ts";
import type { Game } from "../engine/definition/game.ts";
import { locksFor, type Progress, storable, upToDate, withGain } from "../engine/definition/progress.ts";
import type { CpuAccount } from "../scheduling/cpu-account.ts";
import { KeyedLimit } from "../scheduling/keyed-limit.ts";
import type { Journal } from "../store/journal.ts";
import type { GainKey, SavedProgress, StoredProgress } from "../store/profile-data.ts";

/** A gain that the game could not fold in is tried again after so long, and after a restart, which may bring a fix. */
const RETRY_MS = 60 * 60 * 1000;
/** A read begins again if another node credits the same profile at the same moment. */
const TRIES = 5;

const UNREADABLE =
  "This server cannot read your progress, so you play as a new player for now. It is kept, with all that you earn.";
const UNMERGED = "The progress of a device that you linked could not be added yet. It is kept.";
const HELD = "What you earned in a match could not be added yet. It is kept.";

interface Folded {
  readonly data: Json;
  readonly merged: readonly SavedProgress[];
  readonly credited: readonly GainKey[];
  readonly failed: readonly GainKey[];
  readonly problem: string | undefined;
}

type FaultReport = (err: unknown, part: string, match?: string) => void;

/** Reads a profile's progress, and first credits it with the gains that wait. No throw of a game's gets past it. */
export class ProgressReader {
  readonly #journal: Journal;
  readonly #log: Logger;
  readonly #startedAt = Date.now();
  readonly #byProfile = new KeyedLimit(1);

  constructor(journal: Journal, log: Logger) {
    this.#journal = journal;
    this.#log = log;
  }

  /** Undefined if the game keeps no progress, or the profile has earned none. It rejects if the store fails. */
  async read(profile: string, game: Game, account: CpuAccount): Promise<CareerProgress | undefined> {
    const { progress } = game;
    if (!progress) return undefined;
    const report: FaultReport = (err, part, match) =>
      this.#log.error({ err, game: game.name, match }, `The game's progress failed in its ${part}`);
    const key = { profile, game: game.name };
    const { version } = progress.definition;
    return this.#byProfile.run(profile, async () => {
      for (let tries = 0; tries < TRIES; tries++) {
        const stored = await this.#journal.progress(key, version);
        if (!stored.saved && stored.gains.length === 0) return undefined;
        await account.nextSlice(true);
        const retryBefore = Math.max(this.#startedAt, Date.now() - RETRY_MS);
        const { data, problem, ...folded } = await account.runSliced(
          fold(progress, stored, retryBefore, report),
        );
        const { profile: member = profile, revision: after = 0 } = stored.saved ?? {};
        const crediting = { ...key, ...folded, profile: member, after, progress: { version, data } };
        const hasChanged = Object.values(folded).some(({ length }) => length > 0);
        if (hasChanged && !(await this.#journal.creditProgress(crediting))) continue;
        return account.run(() => ({
          version,
          data,
          widgets: widgetsOf(progress, data, report),
          locks: locksOf(game, progress, data, report),
          problem,
        }));
      }
      throw new Error("Other nodes kept crediting the profile.");
    });
  }
}

/** Data that cannot be read takes no gain, so it is never written over. */
function* fold(
  progress: Progress,
  { saved, others, gains }: StoredProgress,
  retryBefore: number,
  report: FaultReport,
): Coroutine<Folded> {
  let data = saved ? readable(progress, saved, report) : progress.definition.initial;
  if (data === undefined)
    return { data: progress.definition.initial, merged: [], credited: [], failed: [], problem: UNREADABLE };
  const merged: SavedProgress[] = [];
  const mergeable = progress.definition.merge ? others : [];
  for (const other of mergeable) {
    yield;
    const both = withOther(progress, data, other, report);
    if (both === undefined) continue;
    data = both;
    merged.push(other);
  }
  const credited: GainKey[] = [];
  const failed: GainKey[] = [];
  for (const gain of gains) {
    const { match_id, version, data: text, failed_at } = gain;
    if (failed_at >= retryBefore) continue;
    yield;
    try {
      data = withGain(progress, data, { version, data: freeze(JSON.parse(text)) });
      credited.push(gain);
    } catch (error) {
      report(error, "credit", match_id);
      failed.push(gain);
    }
  }
  const unmerged = merged.length < mergeable.length ? UNMERGED : undefined;
  return { data, merged, credited, failed, problem: credited.length < gains.length ? HELD : unmerged };
}

function withOther(
  progress: Progress,
  data: Json,
  saved: SavedProgress,
  report: FaultReport,
): Json | undefined {
  const other = readable(progress, saved, report);
  if (other === undefined || !progress.definition.merge) return undefined;
  try {
    return storable(progress.definition.merge(data, other), "Progress from `merge`");
  } catch (error) {
    report(error, "merge");
    return undefined;
  }
}

function readable(
  progress: Progress,
  { version, data }: SavedProgress,
  report: FaultReport,
): Json | undefined {
  if (version > progress.definition.version) return undefined;
  try {
    return upToDate(progress, { version, data: freeze(JSON.parse(data)) });
  } catch (error) {
    report(error, "migrate");
    return undefined;
  }
}

function widgetsOf({ definition }: Progress, data: Json, report: FaultReport): readonly PanelWidget[] {
  try {
    const widgets = definition.describe?.(data) ?? [];
    if (!Array.isArray(widgets)) throw new TypeError("`describe` must return a list of widgets.");
    // What JSON cannot hold must throw here, and not in the answer that has the other games too.
    return JSON.parse(JSON.stringify(widgets));
  } catch (error) {
    report(error, "describe");
    return [];
  }
}

/** A default is what a player gets without picking, so a lock on it could not be kept. */
function locksOf({ info }: Game, progress: Progress, data: Json, report: FaultReport): Locks {
  try {
    const locks = locksFor(progress, data);
    const choices = (info.lobby ?? []).flatMap(({ name, default: usual }) => {
      const reasons = Object.entries(locks[name] ?? {}).filter(([value]) => value !== usual);
      return reasons.length > 0 ? [[name, Object.fromEntries(reasons)]] : [];
    });
    return Object.fromEntries(choices);
  } catch (error) {
    report(error, "locks");
    return info.locks ?? {};
  }
}
