import type { Dice } from "./resolving/dice.ts";
import { Entity } from "./world/entity.ts";
import { ImaginedState } from "./world/imagined-state.ts";
import type { Owner } from "./world/owners.ts";

/** The world while a game's `setup` runs. Actors are dealt to seats after that, as it may remove and spawn some. */
export class SetupState extends ImaginedState {
  override readonly isWhole = true;
  readonly #dice: Dice;
  #draws = 0;
  /** The ids of those that `setup` gave to a particular seat. They are not dealt. */
  readonly #seated = new Set<string>();
  /** The seats that `setup` has been given to understand. */
  readonly #promised = new Map<Entity, number | undefined>();

  constructor(dice: Dice, ...parts: ConstructorParameters<typeof ImaginedState>) {
    super(...parts);
    this.#dice = dice;
  }

  override draw(): () => number {
    return this.#dice.series(`setup ${this.#draws++}`);
  }

  override resolve(work: () => void): void {
    work();
  }

  override onOwned(id: string, owner: Owner): void {
    if (owner instanceof Entity ? this.#hasSeat(owner) : owner.seat !== undefined) this.#seated.add(id);
    else this.#seated.delete(id);
  }

  override seatOf(actor: Entity): number | undefined {
    if (this.#hasSeat(actor)) return actor.seat;
    const seat = this.#shares().get(actor);
    this.#promised.set(actor, this.#promised.get(actor) ?? seat);
    return seat;
  }

  deal(): void {
    const shares = this.#shares();
    for (const [actor, seat] of shares) {
      this.transactions.update(actor.id, { seat });
      if ((this.#promised.get(actor) ?? seat) === seat) continue;
      throw new Error(
        `The game's setup asked about the player of a "${actor.kind.name}", and then changed who gets it. Spawn, move and remove the players' actors first.`,
      );
    }
  }

  #hasSeat({ id, kind }: Entity): boolean {
    return kind.per === "seat" || this.#seated.has(id);
  }

  /** Each side's actors go round its seats, in the order of their nodes. */
  #shares(): Map<Entity, number> {
    const { seats } = this.world;
    const shares = [...new Set(seats)].flatMap((side) => {
      const own = seatsOf(side, seats);
      const actors = this.handles.all.filter(
        (entity) => entity.kind.player && entity.side === side && !this.#hasSeat(entity),
      );
      return actors
        .sort((a, b) => a.at - b.at)
        .map((actor, index) => [actor, own[index % own.length] ?? 0] as const);
    });
    return new Map(shares);
  }
}

export function seatsOf(side: string, seats: readonly string[]): number[] {
  return seats.flatMap((other, seat) => (other === side ? [seat] : []));
}
