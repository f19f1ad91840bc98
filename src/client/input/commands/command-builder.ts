/**
 * Turns gestures into commands. It holds the player's selection (which actor, which command, which node) and has no
 * rules: what is legal and what it costs, it asks the server.
 */

import type { Json } from "../../../../shared/json.ts";
import type { Card } from "../../../../shared/protocol/frame.ts";
import type { CommandInfo, Prompt } from "../../../../shared/protocol/game-info.ts";
import type { Reply } from "../../../../shared/protocol/reply.ts";
import { asPlanned } from "../../board/known-ground.ts";
import type { Player } from "../../connection/index.ts";
import { Observable } from "../observable.ts";
import { type Aim, give, isSameStart, nextInput } from "./aim.ts";
import { AnswerCache, type Asker } from "./answer-cache.ts";
import type { BuilderState, Candidate, KnownOptions } from "./builder-state.ts";
import { labelsOf, QueuedLabels } from "./choice-labels.ts";
import {
  type Effect,
  effectOfAim,
  effectOfClick,
  type Pointing,
  pointedCandidate,
  withOnlyChoice,
} from "./click-meaning.ts";
import { canPlan, pointedAt } from "./draft.ts";
import { type Gesture, GestureQueue } from "./gesture-queue.ts";
import { aimFrom } from "./issuers.ts";
import { knownOptions } from "./known-options.ts";
import { LatestOnly } from "./latest-only.ts";
import { Selection } from "./selection.ts";
import {
  actorAt,
  aimAt,
  defaultAim,
  listingFor,
  mayChangeWall,
  nodeAimedAt,
  type Situation,
} from "./targets.ts";

export type Seat = Asker & Pick<Player, "game" | "ground" | "subscribe" | "queue">;

export type TutorialStep = Prompt["until"];

/** Told how the player's attempts turn out, for sounds, messages and the tutorial. */
export interface Feedback {
  did(step: TutorialStep): void;
  /** `at` is the node that it concerns, if any. */
  refused(message: string, at: number | null): void;
}

const UNDECIDED = { aim: null, hovered: null, candidate: null, menu: null, group: null } as const;
const UNASKED: KnownOptions = { usable: [], ground: [], listing: null, unplayable: new Map() };
/** The parts of the state that decide what is previewed. */
const POINTING = ["actor", "aim", "pointer", "hovered"] as const;

export class CommandBuilder {
  readonly labels = new QueuedLabels();
  readonly #player: Seat;
  readonly #feedback: Feedback;
  readonly #answers: AnswerCache;
  readonly #gestures = new GestureQueue();
  readonly #selection = new Selection();
  readonly #optionsQuery = new LatestOnly();
  readonly #previewQuery = new LatestOnly();
  readonly #state = new Observable<BuilderState>({ actor: null, pointer: null, ...UNASKED, ...UNDECIDED });
  /** Until it is answered, the view and the cached answers may date from before it. */
  #lastIntent: Promise<Reply> | undefined;
  #phase: string | undefined;

  constructor(player: Seat, feedback: Feedback) {
    this.#player = player;
    this.#feedback = feedback;
    this.#answers = new AnswerCache(player, (message) => feedback.refused(message, null));
  }

  get state(): BuilderState {
    return this.#state.value;
  }

  get situation(): Situation {
    const { game, view, ground: known } = this.#player;
    const { ground, listing } = this.state;
    return { game, view, known, terrain: asPlanned(known, view).terrain, ground, listing };
  }

  /** Keeps up with the player's view until the returned function is called. */
  start(): () => void {
    this.#onViewChange();
    return this.#player.subscribe(() => this.#onViewChange());
  }

  /** The listener is called on every change to the state, and so of every change to the view. */
  subscribe(listener: () => void): () => void {
    return this.#state.subscribe(listener);
  }

  select(actor: string): void {
    void this.inOrder(() => this.#select(actor));
  }

  cycle(step: 1 | -1): void {
    const { actors } = this.#player.view;
    const index = actors.indexOf(this.state.actor ?? "");
    const next = actors.at((index + step) % actors.length);
    if (next !== undefined) this.select(next);
  }

  /** Starts a command from the bar or from a card, or cancels it if it is the active one. */
  choose(source: CommandInfo | Card): void {
    void this.inOrder(() => {
      const { game, view } = this.#player;
      const aim = aimFrom(game, view, source, this.state.actor);
      if (!aim || !canPlan(view)) return;
      if (this.state.aim && isSameStart(this.state.aim, aim)) return this.cancel();
      const piece = view.actors.find((id) => id === aim.command.actor);
      if (piece !== undefined && piece !== this.state.actor) this.#switchTo(piece);
      this.proceed(aim);
    });
  }

  /** Opens a group of the command bar, or closes it if it is the open one. */
  toggleGroup(group: string): void {
    void this.inOrder(() => this.#change({ ...UNDECIDED, group: group === this.state.group ? null : group }));
  }

  /** Runs a gesture at once, or after those that wait for an answer. */
  inOrder(gesture: Gesture): Promise<void> {
    return this.#gestures.run(gesture);
  }

  /** The same, once the active command's targets are known. */
  withTargets(gesture: Gesture): Promise<void> {
    return this.inOrder(() => {
      const { actor, aim } = this.state;
      if (!aim || listingFor(this.state, aim) || !this.#canAsk) return gesture();
      return this.#gestures.after(knownOptions(this.#answers, this.situation, actor, aim), (known) => {
        if (aim !== this.state.aim) return;
        this.#change(known);
        return gesture();
      });
    });
  }

  /** Gives the active command its next input. */
  answer(value: Json): void {
    if (this.state.aim) this.proceed(give(this.state.aim, value));
  }

  /** Takes back the input that the active command was last given, or its card. Returns whether there was one. */
  back(): boolean {
    const { previous, card } = this.state.aim ?? {};
    if (previous) this.proceed(previous);
    else if (card) this.cancel();
    return (previous ?? card) !== undefined;
  }

  /** Previews a value for the next input. */
  hover(value: Json): void {
    this.#change({ hovered: value });
    this.#askPreview();
  }

  /** Queues a command if it is complete, and otherwise asks for its next input. */
  proceed(aim: Aim): void {
    if (nextInput(aim)) {
      this.#change({ ...UNDECIDED, aim });
      this.#askOptions();
      this.#askPreview();
    } else {
      this.#change(UNDECIDED);
      if (this.#canAsk && aim.info.inputs.some(({ target }) => target === "choice"))
        void this.#keepLabels(aim);
      void this.report(this.#player.queue(aim.command), "queue", nodeAimedAt(this.#player.view, aim));
    }
  }

  cancel(): void {
    this.#change(UNDECIDED);
    this.#gestures.release();
    this.#askPreview();
  }

  point(node: number | null): void {
    if (node === this.state.pointer) return;
    this.#change({ pointer: node, hovered: null });
    this.#askPreview();
  }

  /** Shows one of the menu's offers on the board. */
  highlight(candidate: Candidate): void {
    this.#change({ candidate });
  }

  /**
   * A pick that is `unseen` had no preview, as a finger's has none. It offers the command with its cost and risk, and a
   * second one queues it. In real time, the second would cost more than it saves.
   */
  pick(node: number | null, unseen = false): Promise<void> {
    const pick = (): Promise<void> => this.#pick(node, unseen);
    return this.inOrder(() => {
      const { aim } = this.state;
      // Of several things on a node, it means the one that is a target.
      return aim && nextInput(aim)?.target === "entity" ? this.withTargets(pick) : pick();
    });
  }

  /** Passes an intent's result to the feedback. */
  async report(pending: Promise<Reply>, step?: TutorialStep, at: number | null = null): Promise<void> {
    this.#lastIntent = pending;
    const reply = await pending;
    if (!reply.ok) this.#feedback.refused(reply.message, at);
    else if (step) this.#feedback.did(step);
  }

  get #canAsk(): boolean {
    return canPlan(this.#player.view) && this.#player.status === "connected";
  }

  async #pick(node: number | null, unseen: boolean): Promise<void> {
    const { actor, aim, menu } = this.state;
    const [only, another] = menu?.offers ?? [];
    if (menu?.node === node && only && !another) return this.proceed(only.aim);
    if (node === null || (menu && (another || !unseen))) return this.cancel();
    if (menu) this.#change({ menu: null, candidate: null });
    const asksFirst = unseen && !this.#player.game.realTime;
    const { situation } = this;
    const own = aim ? undefined : actorAt(situation.view, node, actor);
    if (own && !this.#canAsk) return this.select(own);
    if (!canPlan(situation.view)) return;
    if (own || (!aim && (pointedAt(situation.view, node).length > 0 || mayChangeWall(situation, node))))
      return this.#decide(actor, node, (pointing) => effectOfClick(pointing, asksFirst));
    const inHand = aim ?? defaultAim(situation, actor);
    const next = inHand && aimAt(situation, inHand, node);
    if (!next) return;
    // A facing changes neither cost nor risk, and those have been shown by now.
    const asks = asksFirst && !(aim && nextInput(aim)?.target === "facing");
    if (!nextInput(next) && !asks) return this.proceed(next);
    return this.#decide(actor, node, (pointing) => effectOfAim(pointing, next, asks));
  }

  /** For a click that takes the server's answers to understand. Later gestures wait for it. */
  #decide(
    actor: string | null,
    node: number,
    effectOf: (pointing: Pointing) => Promise<Effect | undefined>,
  ): Promise<void> {
    const asking = Promise.resolve(this.#lastIntent).then(() =>
      effectOf({ answers: this.#answers, situation: this.situation, actor, node }),
    );
    return this.#gestures.after(asking, (effect) => {
      if (!effect || actor !== this.state.actor) return;
      if (effect.type === "select") this.#select(effect.actor);
      else if (effect.type === "proceed") this.proceed(effect.aim);
      else if (effect.type === "refuse") this.#feedback.refused(effect.message, node);
      else this.#change({ menu: effect.menu, candidate: effect.menu.offers[0] ?? null, group: null });
    });
  }

  async #keepLabels(aim: Aim): Promise<void> {
    this.labels.add(aim.command, await labelsOf(this.#answers, aim));
    this.#change({});
  }

  #select(actor: string): void {
    this.#switchTo(actor);
    this.#feedback.did("select");
  }

  #switchTo(actor: string | null): void {
    this.#change({ actor, ...(actor !== this.state.actor && UNASKED), ...UNDECIDED });
    this.#askOptions();
  }

  #onViewChange(): void {
    const { view } = this.#player;
    const hasExpired = this.#answers.expire();
    const due = this.#selection.due(view, this.state.actor);
    if (due !== this.state.actor) this.#switchTo(due);
    else if (canPlan(view)) this.#change(this.#phase === view.gamePhase ? {} : UNDECIDED);
    else this.#change({ ...UNASKED, ...UNDECIDED });
    this.#phase = view.gamePhase;
    if (!this.#canAsk) this.#gestures.release();
    if (hasExpired) this.#askOptions();
  }

  #askOptions(): void {
    void this.#optionsQuery.run(async () => {
      const { actor, aim } = this.state;
      if (!this.#canAsk) return;
      const { situation } = this;
      const known = await knownOptions(this.#answers, situation, actor, aim);
      const heir = await this.#selection.heir(this.#answers, situation.view, actor);
      if (actor !== this.state.actor || !canPlan(this.#player.view)) return;
      if (heir !== undefined) return this.#switchTo(heir);
      this.#change(known);
      const whole = aim && aim === this.state.aim && known.listing && withOnlyChoice(aim, known.listing);
      if (whole) this.proceed(whole);
      this.#askPreview();
    });
  }

  #askPreview(): void {
    void this.#previewQuery.run(async () => {
      const asked = this.state;
      const candidate = await pointedCandidate({ answers: this.#answers, situation: this.situation }, asked);
      const isCurrent = POINTING.every((part) => asked[part] === this.state[part]);
      if (isCurrent && !this.state.menu && (!candidate || canPlan(this.#player.view)))
        this.#change({ candidate });
    });
  }

  #change(change: Partial<BuilderState>): void {
    this.#state.set({ ...this.state, ...change });
  }
}
