import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import type { Match, MatchContext, MatchFrame } from "../../engine/match.ts";
import type { MatchData } from "../../engine/match-data.ts";
import type { Probe, Roll } from "../../engine/resolving/probe.ts";
import type { Change, ChangeSet } from "../../engine/world/change-set.ts";
import { fork } from "../inputs.ts";
import { Moment, NaiveSenses } from "./naive-senses.ts";

const MAX_TICKS = 2000;

/** One turn of a fork, from the side's plan until it plans again. The other sides pass. */
export class KnownTurn {
  readonly match: Match;
  /** The side's frame as it ended its turn. */
  readonly shown: MatchFrame;
  readonly hadRunningCommands: boolean;
  /** By id, the nodes on which each entity stood. */
  readonly visited = new Map<string, number[]>();
  /** The ids of those whose fields a brain's step changed. An intent does not show all of that. */
  readonly altered = new Set<string>();
  /** Who first perceived one of the side's actors, in words. */
  noticed: string | undefined;
  /** The product of the odds of the seats' rolls. */
  rolledOdds = 1;
  isDisturbed = false;
  /** In real time: whether the commands took longer than intents are shown for. */
  outlastedIntents = false;
  readonly #side: string;
  /** The ground as the side knew it when it ended its turn. */
  readonly #known: GroundMap | undefined;

  constructor(context: MatchContext, data: MatchData, side: string) {
    const disturb = (): void => {
      this.isDisturbed = true;
    };
    const probe: Probe = {
      onResolve: disturb,
      onRoll: (roll) => this.#onRoll(roll),
      onPerceived: (sets) => this.#onPerceived(sets),
    };
    this.#side = side;
    // A game's code may not expect a world with so much missing.
    this.match = fork({ ...context, probe, onFault: disturb }, data);
    this.match.intervene(() => undefined);
    this.#known = this.match.side(side).view.store.ground;
    this.shown = this.match.frame(side);
    this.hadRunningCommands = this.match.side(side).planner.commands.running.length > 0;
    this.#play(context.game);
  }

  readonly worldId = (alias: string): string => this.match.side(this.#side).aliases.worldId(alias);

  #play({ phases }: MatchContext["game"]): void {
    const { match } = this;
    const { commands } = match.side(this.#side).planner;
    const end = match.turns.time + match.policy.ticksPerTurn;
    const { phase, initiative } = match.turns;
    match.timeUp();
    for (let ticks = 0; ticks < MAX_TICKS && !match.outcome && !this.isDisturbed; ticks++) {
      const { planning, current, time } = match.turns;
      if (match.turns.phase !== phase) {
        // A plan cannot know that a phase will end, unless it always does after one turn.
        this.isDisturbed = typeof phases.get(phase ?? "")?.next !== "string";
        return;
      }
      const hasComeRound = initiative
        ? match.turns.initiative?.seatTurns !== initiative.seatTurns
        : time >= end;
      if (planning && current.includes(this.#side) && hasComeRound) {
        if (commands.unfinished.length === 0) return;
        this.outlastedIntents = true;
      }
      if (match.running) match.tick();
      else match.timeUp();
    }
    this.isDisturbed = true;
  }

  #onRoll({ actor, value, odds }: Roll): void {
    if (odds === undefined || value >= odds) this.isDisturbed = true;
    else if (this.match.world.find(actor)?.controller === "seat") this.rolledOdds *= odds;
  }

  #onPerceived(changeSets: readonly ChangeSet[]): void {
    for (const { actor, changes } of changeSets) {
      const isByPlan = this.match.world.find(actor?.id ?? "")?.controller === "seat";
      const isUnforeseen = ({ before, after }: Change): boolean =>
        before
          ? after !== undefined && before.controller !== after.controller
          : !isByPlan || after?.controller === "brain";
      for (const { id, before, after } of isByPlan ? [] : changes)
        if (before?.fields !== after?.fields) this.altered.add(id);
      if (changes.some(isUnforeseen)) this.isDisturbed = true;
    }
    if (this.outlastedIntents) return;
    const moment = new Moment(this.match, changeSets);
    const actors = moment.world.all().filter(({ kind }) => kind.isActor);
    const own = actors.filter(({ side }) => side === this.#side);
    for (const actor of actors) {
      this.visited.set(actor.id, [...(this.visited.get(actor.id) ?? []), actor.at]);
      // An intent is shown only as far as the side has explored.
      if (actor.controller === "brain" && this.#known?.isKnown(actor.at) === false) this.isDisturbed = true;
      if (actor.side === this.#side) continue;
      const senses = new NaiveSenses(moment, actor);
      const seen = own.find((each) => senses.perceives(each) || senses.caught(each));
      const heard = moment.events.find((event) => event.cause === this.#side && senses.hears(event));
      if (seen) this.noticed ??= `${actor.id} perceived ${seen.id} on node ${seen.at}`;
      if (heard) this.noticed ??= `${actor.id} heard a ${heard.type} on node ${heard.at}`;
    }
  }
}
