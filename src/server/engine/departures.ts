import { frozen } from "../../../shared/json.ts";
import type { Level } from "./definition/level.ts";
import { movedTo } from "./floors.ts";
import type { Departure, DepartureData, MatchData } from "./match-data.ts";
import type { MatchContext } from "./match-parts.ts";
import { placedEntities } from "./setup.ts";
import { Rules } from "./world/rules.ts";
import type { WorldState } from "./world/world-state.ts";

/** Asks the game whether the match is to enter another floor. It does so on a tick of its own, so that the last step is seen first. */
export class Departures {
  readonly #context: MatchContext;
  readonly #seed: string;
  #pending: Departure | undefined;
  #failedIn: number | undefined;
  /** The pending one's, unless the match has been loaded since. */
  #level: Level | undefined;

  constructor(context: MatchContext, { seed, departure, floorFailedIn }: MatchData) {
    this.#context = context;
    this.#seed = context.level.seed ?? seed;
    this.#pending = departure;
    this.#failedIn = floorFailedIn;
  }

  get pending(): Departure | undefined {
    return this.#pending;
  }

  /** Whether it is. After a fault the turn goes on as usual, and the game is asked again in the next. */
  ask({ secrets, world }: WorldState, isTurnUnplayed: boolean): boolean {
    const { hooks } = this.#context.game;
    if (!hooks.nextFloor || this.#failedIn === world.turn) return false;
    this.#pending = this.#attempt(world.turn, () => {
      const next = secrets.openFor(() => hooks.nextFloor?.(world));
      if (!next) return undefined;
      if (!Array.isArray(next.keep) || !next.keep.every((each) => typeof each?.id === "string"))
        throw new TypeError(
          "`nextFloor` must say who comes along by a list of entities, as in { level, keep: world.all(hero) }.",
        );
      const options = frozen(next.options ?? null, "The options of a floor");
      const keep = next.keep.map(({ id }) => id);
      const departure = { level: next.level, floor: world.floor + 1, keep, options, isTurnUnplayed };
      this.#level = this.#levelOf(departure);
      return departure;
    });
    return this.#pending !== undefined;
  }

  /** The match on the next floor. Undefined if a game that has changed since it was asked can no longer make that. */
  leave(data: MatchData): MatchData | undefined {
    const { game, onFault } = this.#context;
    const [departure, made] = [this.#pending, this.#level];
    this.#pending = undefined;
    this.#level = undefined;
    return this.#attempt(data.turns.turn, () => {
      const level = departure && (made ?? this.#levelOf(departure));
      return level && movedTo(level, data, departure.keep, new Rules(game, level, onFault));
    });
  }

  toJSON(): DepartureData {
    return { departure: this.#pending, floorFailedIn: this.#failedIn };
  }

  #levelOf({ level: name, floor, options }: Departure): Level {
    const { game, levelFor, onFault } = this.#context;
    if (!levelFor) throw new Error("This match was given no way to make a level.");
    const level = levelFor(game, name, this.#seed, { floor, options });
    // What `furnish` gave has had no check yet.
    placedEntities(new Rules(game, level, onFault), level, floor);
    return level;
  }

  #attempt<T>(turn: number, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.#failedIn = turn;
      this.#context.onFault(error);
      return undefined;
    }
  }
}
