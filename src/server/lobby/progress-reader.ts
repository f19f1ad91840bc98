import type { Logger } from "pino";
import type { Coroutine } from "../../../shared/coroutine.ts";
import { freeze, type Json } from "../../../shared/json.ts";
import type { Locks } from "../../../shared/protocol/choice.ts";
import type { PanelWidget } from "../../../shared/protocol/frame.ts";
import type { CareerProgress } from "../../../shared/protocol/profile.ts";
import type { Game } from "../engine/definition/game.ts";
import { locksFor, type Progress, upToDate, withGain } from "../engine/definition/progress.ts";
import type { CpuAccount } from "../scheduling/cpu-account.ts";
import { KeyedLimit } from "../scheduling/keyed-limit.ts";
import type { Journal } from "../store/journal.ts";
import type { StoredProgress } from "../store/profile-data.ts";

/** A gain that the game could not fold in is tried again after so long, and after a restart, which may bring a fix. */
const RETRY_MS = 60 * 60 * 1000;
/** A read begins again if another node credits the same profile at the same moment. */
const TRIES = 5;

const UNREADABLE =
  "This server cannot read your progress, so you play as a new player for now. It is kept, with all that you earn.";
const HELD = "What you earned in a match could not be added yet. It is kept.";

interface Folded {
  readonly data: Json;
  readonly credited: readonly string[];
  readonly failed: readonly string[];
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
        const { data, credited, failed, problem } = await account.runSliced(
          fold(progress, stored, retryBefore, report),
        );
        const after = stored.saved?.revision ?? 0;
        const crediting = { ...key, after, progress: { version, data }, credited, failed };
        if (credited.length + failed.length > 0 && !(await this.#journal.creditProgress(crediting))) continue;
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
  { saved, gains }: StoredProgress,
  retryBefore: number,
  report: FaultReport,
): Coroutine<Folded> {
  let data = saved ? readable(progress, saved, report) : progress.definition.initial;
  if (data === undefined)
    return { data: progress.definition.initial, credited: [], failed: [], problem: UNREADABLE };
  const credited: string[] = [];
  const failed: string[] = [];
  for (const { match_id, version, data: text, failed_at } of gains) {
    if (failed_at >= retryBefore) continue;
    yield;
    try {
      data = withGain(progress, data, { version, data: freeze(JSON.parse(text)) });
      credited.push(match_id);
    } catch (error) {
      report(error, "credit", match_id);
      failed.push(match_id);
    }
  }
  return { data, credited, failed, problem: credited.length < gains.length ? HELD : undefined };
}

function readable(
  progress: Progress,
  { version, data }: NonNullable<StoredProgress["saved"]>,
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
