import { hash } from "node:crypto";
import { differences, sameJson } from "../../../shared/json.ts";
import { changesIn } from "../../../shared/protocol/list-changes.ts";
import { BLANK, changeBetween, REVEALED, type Still } from "../../../shared/protocol/replay.ts";
import type { Facts, Match } from "../engine/match.ts";
import { PUBLIC } from "../engine/perception/view.ts";
import type { RulesRevision } from "../engine/revision.ts";
import type { ReplayChunk, ReplayTick } from "../store/journal.ts";
import { type SideTick, withEventsOf } from "./revealed-events.ts";

type Moment = Pick<ReplayTick, "turn" | "tick">;

/** Before the first turn. */
const OPENING: Moment = { turn: 0, tick: 0 };
const FINGERPRINT_LENGTH = 12;

interface RecorderOptions {
  readonly enabled: boolean;
  readonly revision: RulesRevision;
  readonly migratedTo: ReplayTick["migratedTo"];
}

/**
 * Records a match from every viewpoint as it is played. It holds only what came after the last snapshot, and
 * is stored with the next. After a crash, replaying the entries records that part again.
 */
export class ReplayRecorder {
  readonly #stills: Map<string, Still>;
  readonly #ticks = new Map<string, ReplayTick[]>();
  readonly #options: RecorderOptions;
  #facts: Facts | undefined;

  /** A match that is passed in has been recorded up to its present state. */
  constructor(match: Match | undefined, options: RecorderOptions) {
    this.#options = options;
    this.#facts = match?.facts;
    this.#stills = match && options.enabled ? stillsOf(match) : new Map();
  }

  get chunks(): ReplayChunk[] {
    return [...this.#ticks].map(([viewpoint, ticks]) => ({ viewpoint, ticks }));
  }

  ticksOf(viewpoint: string): readonly ReplayTick[] {
    return this.#ticks.get(viewpoint) ?? [];
  }

  /** Call it once the chunks have been stored. */
  clear(): void {
    this.#ticks.clear();
  }

  record(match: Match, { turn, tick }: Moment = OPENING): void {
    const { enabled, revision, migratedTo } = this.#options;
    if (!enabled) return;
    const { facts } = match;
    const sides: SideTick[] = [];
    for (const [viewpoint, still] of stillsOf(match)) {
      let change = changeBetween(this.#stills.get(viewpoint) ?? BLANK, still);
      if (viewpoint === REVEALED) change = withEventsOf(sides, change);
      else if (viewpoint !== PUBLIC) {
        const worldId = (alias: string): string => match.side(viewpoint).aliases.worldId(alias);
        sides.push({ side: viewpoint, still, change, worldId });
      }
      const fingerprint = viewpoint === REVEALED ? fingerprintOf(facts, this.#facts, revision) : undefined;
      this.#stills.set(viewpoint, still);
      if (!change && !fingerprint) continue;
      const ticks = this.#ticks.get(viewpoint) ?? [];
      ticks.push({ turn, tick, change, fingerprint, migratedTo: fingerprint ? migratedTo : undefined });
      this.#ticks.set(viewpoint, ticks);
    }
    this.#facts = facts;
  }
}

/** The revealed viewpoint comes last, as it takes its notices and cues from the sides. */
function stillsOf(match: Match): Map<string, Still> {
  const sides = new Set([PUBLIC, ...match.turns.seats.map(({ side }) => side)]);
  const stills = new Map<string, Still>([...sides].map((side) => [side, match.picture(side)]));
  const { entities, panel, widgets, floor, ground } = match.revealedPicture();
  return stills.set(REVEALED, { ...BLANK, entities, panel, widgets, floor, ground });
}

/**
 * A hash of what a tick did to the world, secrets included. Brains' state, views and marks are left out: a difference
 * in them that matters shows in the world, and a replay should outlive a change in how they are stored.
 */
function fingerprintOf(
  { entities, ground, notes }: Facts,
  before: Facts | undefined,
  revision: RulesRevision,
): string {
  const formerOf = new Map(changesIn(before?.entities ?? [], entities).changed);
  const changes = entities.map((entity) => {
    const changed = formerOf.has(entity) && differences(formerOf.get(entity), entity);
    return changed ? revision.fingerprinted(changed) : 0;
  });
  const reshaped = sameJson(ground, before?.ground) ? [] : [ground ?? 0];
  const text = JSON.stringify([changes, sameJson(notes, before?.notes) ? 0 : notes, ...reshaped]);
  return hash("sha256", text, "base64url").slice(0, FINGERPRINT_LENGTH);
}
