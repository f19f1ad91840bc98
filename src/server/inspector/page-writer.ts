import type { ActorInfo, Moment } from "../../../shared/protocol/inspection.ts";
import { BLANK, changeBetween, type Still } from "../../../shared/protocol/replay.ts";
import type { Game } from "../engine/definition/game.ts";
import { Rules } from "../engine/world/rules.ts";
import { actorStateOf } from "./actor-state.ts";
import type { RerunMoment, RerunSource } from "./rerun.ts";

/** Writes each moment of a page: how the world changed, and all there is to know of one actor. */
export class PageWriter {
  readonly moments: Moment[] = [];
  readonly #game: Game;
  readonly #names: ReadonlyMap<string, string>;
  readonly #actor: string;
  #still: Still = BLANK;

  constructor({ game }: RerunSource, actors: readonly ActorInfo[], actor: string) {
    this.#game = game;
    this.#names = new Map(actors.map(({ id, name }) => [id, name]));
    this.#actor = actor;
  }

  add(current: RerunMoment): void {
    const { moment, turn, tick, sides, faults, match } = current;
    const { level } = match;
    const { entities: bare, floor, ground } = match.revealedPicture();
    const entities = bare.map((entity) => ({ ...entity, name: this.#names.get(entity.id) ?? entity.name }));
    const still = { ...BLANK, entities, floor, ground };
    // Looking at a match must not count as a fault of the match.
    const context = { rules: new Rules(this.#game, level, () => undefined), level, names: this.#names };
    const change = changeBetween(this.#still, still) ?? {};
    this.#still = still;
    const reading = actorStateOf(this.#actor, current, entities, context);
    this.moments.push({ moment, turn, tick, sides, change, reading, faults });
  }
}
