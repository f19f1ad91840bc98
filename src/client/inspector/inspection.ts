import type { EntityFrame } from "../../../shared/protocol/frame.ts";
import type { GroundFrame } from "../../../shared/protocol/ground.ts";
import {
  type ActorHistory,
  type ActorInfo,
  type InspectedMatch,
  type Moment,
  PAGE_LENGTH,
  type Page,
  type Tweak,
  type WhatIf,
} from "../../../shared/protocol/inspection.ts";
import { BLANK, changed } from "../../../shared/protocol/replay.ts";
import { RefusedError } from "../../../shared/protocol/reply.ts";

/** Calls one of the inspector's routes, for one match. */
export type Ask = <T>(route: string, body: object) => Promise<T>;

export interface Shown extends Moment, GroundFrame {
  readonly actor: string;
  readonly entities: readonly EntityFrame[];
}

/** The cache of what has been fetched of the match, or of one branch off it. */
interface FetchCache {
  readonly whatIf?: WhatIf;
  overview?: InspectedMatch;
  /** With the actor and the length of the match that it was fetched for. */
  actorHistory?: (ActorHistory & { readonly key: string }) | undefined;
  readonly pages: Map<string, readonly Shown[]>;
}

const PAGES_KEPT = 24;
/** The refusals that end by themselves, when the match starts or is over. */
const TOO_EARLY: ReadonlySet<string> = new Set(["not-started", "not-inspectable"]);

/**
 * Where the user is looking, and what is known of that. It has one request out at a time, and picks the next by what
 * is missing then, so that dragging across a whole match asks only for where the drag ends. It has no DOM.
 */
export class Inspection {
  readonly #ask: Ask;
  readonly #listeners = new Set<() => void>();
  readonly #trunk: FetchCache = { pages: new Map() };
  #cache = this.#trunk;
  /** While a branch is shown: the same branch with nothing changed. */
  #control: FetchCache | undefined;
  #actor: string | undefined;
  /** Unset until the user moves: the start of a finished match, or the end of one that is on. */
  #moment: number | undefined;
  #shown: Shown | undefined;
  #problem: RefusedError | undefined;
  #wantsRefresh = false;
  #fetching = false;

  constructor(ask: Ask) {
    this.#ask = ask;
  }

  get overview(): InspectedMatch | undefined {
    return this.#cache.overview ?? this.#trunk.overview;
  }

  /** Whether `overview` is of what is being looked at. Until a new branch's has come, it is the match's. */
  get hasOverview(): boolean {
    return this.#cache.overview !== undefined;
  }

  get whatIf(): WhatIf | undefined {
    return this.#cache.whatIf;
  }

  get problem(): RefusedError | undefined {
    return this.#problem;
  }

  get actor(): ActorInfo | undefined {
    const actors = this.overview?.actors ?? [];
    return actors.find(({ id }) => id === this.#actor) ?? defaultActor(actors);
  }

  get moment(): number {
    const { moments = 1, running = false } = this.overview ?? {};
    return Math.min(this.#moment ?? (running ? Infinity : 0), moments - 1);
  }

  /** The moment asked for, or until that has come, the one before. */
  get shown(): Shown | undefined {
    return this.#shown;
  }

  /** While a branch is shown: the same moment without its tweaks. */
  get unchanged(): Shown | undefined {
    return this.#control && this.#lookUp(this.#control);
  }

  get actorHistory(): ActorHistory | undefined {
    const known = this.#cache.actorHistory ?? this.#trunk.actorHistory;
    return known?.key.startsWith(`${this.actor?.id} `) ? known : undefined;
  }

  get isBusy(): boolean {
    return (
      !this.#problem && !(this.#lookUp(this.#cache) && this.#cache.actorHistory?.key === this.#historyKey)
    );
  }

  /** Nothing is fetched while nobody listens. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    this.#changed();
    return () => void this.#listeners.delete(listener);
  }

  pick(actor: string): void {
    this.#actor = actor;
    this.goTo(Math.max(this.moment, this.actor?.since ?? 0));
  }

  goTo(moment: number): void {
    this.#actor ??= this.actor?.id;
    this.#moment = Math.max(0, Math.min(moment, (this.overview?.moments ?? 1) - 1));
    this.#changed();
  }

  /** Branches off at the present moment, or keeps to where the branch began if that is earlier. */
  tweak(tweak: Tweak): void {
    const { from = Infinity, inputs = this.#trunk.overview?.inputs ?? 0, tweaks = [] } = this.whatIf ?? {};
    const others = tweaks.filter(
      ({ kind, state, name }) => kind !== tweak.kind || state !== tweak.state || name !== tweak.name,
    );
    const { moment } = this;
    const fork = { from: Math.min(from, moment), inputs };
    this.#cache = { whatIf: { ...fork, tweaks: [...others, tweak] }, pages: new Map() };
    this.#control = { whatIf: { ...fork, tweaks: [] }, pages: new Map() };
    this.#problem = undefined;
    this.goTo(moment);
  }

  dropBranch(): void {
    this.#cache = this.#trunk;
    this.#control = undefined;
    this.#problem = undefined;
    this.#changed();
  }

  /** Asks whether a match that is on has gone further, or far enough to be inspected. */
  refresh(): void {
    if (!(this.#isTooEarly || this.#trunk.overview?.running) || this.whatIf) return;
    this.#wantsRefresh = true;
    this.#changed();
  }

  /** The server may have come back with other rules, as an author's does after each save, so nothing is kept. */
  retry(): void {
    for (const cache of [this.#trunk, this.#cache, this.#control ?? this.#trunk]) {
      cache.pages.clear();
      cache.actorHistory = undefined;
    }
    this.#wantsRefresh = true;
    this.#problem = undefined;
    this.#changed();
  }

  get #isTooEarly(): boolean {
    return !this.#trunk.overview && TOO_EARLY.has(this.#problem?.code ?? "");
  }

  get #historyKey(): string {
    return `${this.actor?.id} ${this.#cache.overview?.moments}`;
  }

  #lookUp({ pages }: FetchCache, moment = this.moment): Shown | undefined {
    return pages.get(`${this.actor?.id} ${Math.floor(moment / PAGE_LENGTH)}`)?.[moment % PAGE_LENGTH];
  }

  #changed(): void {
    this.#shown = this.#lookUp(this.#cache) ?? this.#shown;
    for (const listener of [...this.#listeners]) listener();
    const isHalted = this.#problem && !(this.#isTooEarly && this.#wantsRefresh);
    if (this.#fetching || isHalted || this.#listeners.size === 0) return;
    const fetching = this.#fetchNext();
    this.#fetching = fetching !== undefined;
    fetching
      ?.catch((error: unknown) => {
        this.#problem = error instanceof RefusedError ? error : new RefusedError("fault", String(error));
      })
      .finally(() => {
        this.#fetching = false;
        this.#changed();
      });
  }

  /** What is on screen comes first, then the rest of the match, and then what a step would show. */
  #fetchNext(): Promise<void> | undefined {
    const cache = this.#cache;
    const { overview } = cache;
    const isSeekingEnd =
      this.#moment === undefined ? overview?.running : this.#moment >= (overview?.moments ?? 0);
    if (!overview || this.#wantsRefresh || (isSeekingEnd && !overview.complete))
      return this.#fetchOverview(cache);
    if (!this.actor) return overview.complete ? undefined : this.#fetchOverview(cache);
    const { moment } = this;
    return (
      this.#fetchPage(cache, moment) ??
      this.#fetchHistory(cache) ??
      (overview.complete ? undefined : this.#fetchOverview(cache)) ??
      this.#fetchControl(moment) ??
      this.#fetchPage(cache, moment + PAGE_LENGTH / 2) ??
      this.#fetchPage(cache, moment - PAGE_LENGTH / 4)
    );
  }

  #fetchControl(moment: number): Promise<void> | undefined {
    const control = this.#control;
    return (
      control &&
      (control.overview?.complete ? this.#fetchPage(control, moment) : this.#fetchOverview(control))
    );
  }

  async #fetchOverview(cache: FetchCache): Promise<void> {
    this.#wantsRefresh = false;
    const overview = await this.#ask<InspectedMatch>("survey", { whatIf: cache.whatIf });
    const known = this.#trunk.overview;
    // Only now, so that the refusal stays on show while it is asked again.
    if (this.#isTooEarly) this.#problem = undefined;
    // Whoever has followed a match to its end stays there.
    if (known?.running && !overview.running) this.#moment ??= Infinity;
    // A process that is new to the match has not come as far as the one that answered before.
    if (overview.moments < (cache.overview?.moments ?? 0) && !overview.complete) return;
    if (cache.overview && cache.overview.caveat !== overview.caveat) cache.pages.clear();
    // The same objects as before, so that the board is not opened anew.
    cache.overview = known ? { ...overview, game: known.game, terrain: known.terrain } : overview;
  }

  #fetchHistory(cache: FetchCache): Promise<void> | undefined {
    const key = this.#historyKey;
    if (cache.actorHistory?.key === key) return undefined;
    const body = { whatIf: cache.whatIf, actor: this.actor?.id, moments: cache.overview?.moments };
    return this.#ask<ActorHistory | null>("actor", body).then((actorHistory) => {
      if (actorHistory) cache.actorHistory = { ...actorHistory, key };
    });
  }

  #fetchPage(cache: FetchCache, moment: number): Promise<void> | undefined {
    const { whatIf, overview, pages } = cache;
    if (moment < 0 || moment >= (overview?.moments ?? 0) || this.#lookUp(cache, moment)) return undefined;
    const [actor = "", page] = [this.actor?.id, Math.floor(moment / PAGE_LENGTH)];
    return this.#ask<Page | null>("page", { whatIf, actor, page }).then((answer) => {
      if (!answer) return;
      if (answer.moments.length <= moment % PAGE_LENGTH)
        throw new RefusedError("changed", "The match has changed. Reload the page.");
      let still = BLANK;
      const shown = answer.moments.map((each) => {
        still = changed(still, each.change);
        return { ...each, actor, entities: still.entities, floor: still.floor, ground: still.ground };
      });
      pages.set(`${actor} ${page}`, shown);
      for (const key of [...pages.keys()].slice(0, -PAGES_KEPT)) pages.delete(key);
    });
  }
}

/** The first of the kind that has the most brains: a guard rather than the one dog. */
function defaultActor(actors: readonly ActorInfo[]): ActorInfo | undefined {
  const weight = ({ kind }: ActorInfo): number =>
    actors.filter((other) => other.hasBrain && other.kind === kind).length;
  return actors.toSorted((a, b) => weight(b) - weight(a))[0];
}
