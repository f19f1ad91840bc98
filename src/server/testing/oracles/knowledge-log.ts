import { Grid } from "../../../../shared/space/graphs/grid.ts";
import type { Game } from "../../engine/definition/game.ts";
import type { Match } from "../../engine/match.ts";
import { type AnnouncedEvent, earshotOf, REVEAL } from "../../engine/world/announcement.ts";
import type { ChangeSet } from "../../engine/world/change-set.ts";
import type { Entity } from "../../engine/world/entity.ts";
import { Moment, mayKnowOffBoard, NaiveSenses } from "./naive-senses.ts";

/** What a side perceives at one moment. */
interface Perceived {
  readonly senses: readonly NaiveSenses[];
  readonly covered: ReadonlySet<number>;
  /** The ids of all that it perceives, or saw go, and of those of them that are its own. */
  readonly ids: ReadonlySet<string>;
  readonly ownIds: ReadonlySet<string>;
}

/** One who is sent frames. Without a seat, as `NO_SEAT`, it knows only what its whole side does. */
export interface Reader {
  readonly side: string;
  readonly seat: number;
}

/** All that one reader is entitled to know as a match goes on: its side's intents, what it perceives, and the public facts. */
export class KnowledgeLog {
  /** A line for each moment at which the side learnt anything. */
  readonly lines: string[] = [];
  /** For each line: the same without the intents that were shown, and with the minds that showed them. */
  readonly sources: string[] = [];
  readonly #match: Match;
  readonly #side: string;
  readonly #seat: number;
  #inSight: ReadonlySet<string>;
  /** Under `initiative`: the order of those that it perceives, and the last of them whose turn it was. */
  #order: { readonly actors: readonly string[]; readonly active: string | undefined } | undefined;
  /** What it has been shown that a watcher will notice, by the world's ids. */
  #foretold: readonly (readonly string[])[] = [];
  #surroundings = "";
  #shown = { intents: "", minds: "" };
  #lastFacts = "";
  #floor: number;

  constructor(match: Match, { side, seat }: Reader) {
    const { view, aliases } = match.side(side);
    const inSight = view.store.all().filter(({ lostAt }) => lostAt === null);
    this.#match = match;
    this.#side = side;
    this.#seat = seat;
    this.#floor = match.world.floor;
    this.#order = view.order && { actors: [], active: aliases.worldId(view.order.active ?? "") };
    this.#inSight = new Set(inSight.map(({ id }) => aliases.worldId(id)));
    this.perceive([]);
  }

  perceives({ id }: Pick<Entity, "id">): boolean {
    return this.#inSight.has(id);
  }

  /** To be called whenever the match's sides perceive. */
  perceive(changeSets: readonly ChangeSet[]): void {
    const moment = new Moment(this.#match, changeSets);
    const isOwn = ({ side }: Entity): boolean => side === this.#side;
    const everyone = moment.entities;
    const senses = everyone.filter(isOwn).map((body) => new NaiveSenses(moment, body));
    const isPerceived = (other: Entity): boolean =>
      other.isOffBoard
        ? mayKnowOffBoard(other, this.#side, this.#seat)
        : isOwn(other) || senses.some((each) => each.perceives(other, this.#inSight));
    const [present, removed] = [everyone.filter(isPerceived), moment.removed.filter(isPerceived)];
    const perceived = {
      senses,
      covered: new Set(senses.flatMap(({ covered }) => [...covered])),
      ids: new Set(idsOf([...present, ...removed])),
      ownIds: new Set(idsOf([...present, ...removed].filter(isOwn))),
    };
    this.#inSight = new Set(idsOf(present));
    this.#surroundings = JSON.stringify([
      [...perceived.covered].sort((a, b) => a - b),
      present.map((entity) => this.#outwardly(entity, moment)),
      this.#ground(moment, perceived.covered, present.filter(isOwn)),
    ]);
    this.#shown = this.#intentsOf(present);
    this.#followOrder();
    this.note([
      ...moment.events.flatMap((event) => this.#told(event, perceived, moment)),
      ...changeSets
        .flatMap(({ changes }) => changes)
        .flatMap(({ id, before, after }) =>
          before?.side === this.#side && after && after.side !== before.side ? [[id, after.side]] : [],
        ),
      ...changeSets.flatMap((changeSet) => stepSeen(changeSet, perceived)),
      ...idsOf(removed),
      ...this.#newFloor(moment),
      ...this.#noticed(moment),
    ]);
  }

  /** Adds a line, if there is news or any fact has changed. */
  note(news: readonly unknown[] = []): void {
    const { turns, outcome, isLeaving } = this.#match;
    const { turn, tick, time, current, seats, phase, initiative } = turns;
    // Under `initiative`, a seat's turn is public, and a brain's is not.
    const whose = initiative ? [initiative.active?.seat ?? null, this.#order] : current;
    const facts =
      JSON.stringify([turn, time, whose, seats, outcome, this.#isPlanning, phase, this.#prompt, isLeaving]) +
      this.#surroundings;
    const { intents, minds } = this.#shown;
    if (news.length === 0 && facts + intents === this.#lastFacts) return;
    this.#lastFacts = facts + intents;
    // A side of brains gets a fixed number of ticks, so when in them something is seen is itself something seen.
    const when = initiative || seats.some(({ side }) => current.includes(side)) ? null : tick;
    const learnt = facts + JSON.stringify([when, news]);
    this.lines.push(learnt + intents);
    this.sources.push(learnt + minds);
  }

  get #isPlanning(): boolean {
    const { current, planning } = this.#match.turns;
    return planning && current.includes(this.#side);
  }

  get #prompt(): unknown {
    const { prompt, turns } = this.#match;
    if (!prompt || turns.seats[prompt.seat]?.side !== this.#side) return prompt?.id;
    return [prompt.id, prompt.seat, prompt.seat === this.#seat && prompt.question];
  }

  get #game(): Game {
    return this.#match.side(this.#side).viewState.rules.game;
  }

  /** The cells that it sees, and those that its actors could run into. */
  #ground({ world }: Moment, covered: ReadonlySet<number>, own: readonly Entity[]): unknown {
    if (this.#game.ground === "fixed") return null;
    const { graph } = world.terrain;
    const touched = own.flatMap(({ at, isOffBoard }) =>
      graph instanceof Grid && !isOffBoard ? graph.around(at, 1.5) : [],
    );
    return [...covered, ...touched].sort((a, b) => a - b).map((node) => world.groundAt(node));
  }

  /** A floor's size is public. Unless it is to be explored, so are its terrain and what is `known` on it. */
  #newFloor(moment: Moment): unknown[] {
    const { floor, level } = moment.world;
    if (floor === this.#floor) return [];
    this.#floor = floor;
    const { terrain } = this.#match.level;
    if (this.#game.ground === "unexplored" && terrain.shape !== "waypoints")
      return [[level, terrain.width, terrain.height]];
    const known = moment.entities.filter(({ kind }) => kind.known);
    return [[level, terrain, known.map((entity) => this.#outwardly(entity, moment))]];
  }

  #followOrder(): void {
    const { initiative } = this.#match.turns;
    const actors = initiative?.order.filter((id) => this.#inSight.has(id));
    const isShown =
      initiative?.active && (initiative.active.seat !== null || this.#inSight.has(initiative.active.id));
    const active = isShown ? initiative.active?.id : this.#order?.active;
    this.#order = actors && { actors, active: actors.find((id) => id === active) };
  }

  #told(event: AnnouncedEvent, { senses, covered, ids, ownIds }: Perceived, moment: Moment): unknown[] {
    const { type, text, tone, audience, at, about, cause } = event;
    const isHeard = senses.some((each) => each.hears(event));
    const isWitnessed =
      (at !== null && covered.has(at)) || (audience === "witnesses" && ownIds.has(about ?? ""));
    const isAddressed =
      typeof audience === "object" &&
      ("side" in audience
        ? audience.side === this.#side
        : "actor" in audience && audience.logged !== false && ownIds.has(audience.actor.id));
    if (!(audience === "everyone" || (audience === "witnesses" && isWitnessed) || isHeard || isAddressed))
      return [];
    if (event.nodes) return event.nodes.map((node) => [node, moment.world.groundAt(node)]);
    const revealed = type === REVEAL ? moment.entities.find(({ id }) => id === about) : undefined;
    if (revealed) return [this.#outwardly(revealed, moment)];
    const [where, whom] = [isHeard || isWitnessed ? at : null, ids.has(about ?? "") ? about : null];
    return [[type, text, tone, where, whom, earshotOf(event), cause === this.#side]];
  }

  /** `showsIntent` reveals where a brain will stand and look, and what it will move, open or notice. It reveals no other value. */
  #intentsOf(present: readonly Entity[]): { intents: string; minds: string } {
    const showing = this.#isPlanning ? idsOf(present.filter(({ kind }) => kind.showsIntent)) : [];
    if (showing.length === 0) return { intents: "", minds: "" };
    const { view, aliases } = this.#match.side(this.#side);
    const intents = showing.map((id) => view.store.get(aliases.of(id) ?? "")?.intent);
    const flagsOnly = (key: string, value: unknown): unknown =>
      key === "fields" ? Object.entries(value ?? {}).filter(([, each]) => typeof each === "boolean") : value;
    const minds = this.#match.toJSON().minds.filter(({ id }) => showing.includes(id));
    // A brain knows the level, explored or not.
    const level = this.#game.ground === "unexplored" ? this.#match.level.terrain : null;
    return { intents: JSON.stringify(intents, flagsOnly), minds: JSON.stringify([minds, level]) };
  }

  /** It also reveals when he notices what he was shown to. */
  #noticed(moment: Moment): unknown[] {
    const noticed = this.#foretold.flatMap((ids) => {
      const [watcher, thing] = ids.map((id) => moment.world.find(id));
      return watcher && thing && new NaiveSenses(moment, watcher).perceives(thing)
        ? [[ids, this.#outwardly(thing, moment)]]
        : [];
    });
    const side = this.#match.side(this.#side);
    this.#foretold = side
      .toJSON()
      .expected.map(({ watcher, thing }) => [watcher, thing].map((alias) => side.aliases.worldId(alias)));
    return noticed;
  }

  #outwardly(entity: Entity, moment: Moment): unknown {
    const record = moment.recordOf(entity);
    if (!record) return null;
    const {
      id,
      at,
      facing,
      altitude,
      stance,
      effects,
      side,
      holder,
      emote,
      seat,
      controller,
      points,
      vantage,
    } = record;
    const isOwn = side === this.#side;
    const fields = Object.entries(record.fields).filter(([name]) => {
      const visibility = entity.kind.fields.get(name)?.visibility;
      return (
        visibility === "public" ||
        (isOwn && (visibility === "own" || (visibility === "seat" && seat === this.#seat)))
      );
    });
    const open = [id, at, facing, altitude, stance, effects, side, holder, emote, fields];
    return isOwn ? [...open, seat, controller, points, vantage] : open;
  }
}

/** A side knows of each step that its own actors took, and sees a leap or a shot if it sees the actor and both ends. */
function stepSeen({ actor, marks }: ChangeSet, { covered, ids, ownIds }: Perceived): unknown[] {
  if (!actor || !ids.has(actor.id)) return [];
  const arcs = marks.filter((mark) => mark.type === "arc" && covered.has(mark.from) && covered.has(mark.to));
  return ownIds.has(actor.id) || arcs.length > 0 ? [[actor.id, arcs]] : [];
}

function idsOf(entities: readonly Entity[]): string[] {
  return entities.map(({ id }) => id);
}
