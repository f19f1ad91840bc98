import type { ActorInfo } from "../../../shared/protocol/inspection.ts";
import type { Match } from "../engine/match.ts";

type Actor = Omit<ActorInfo, "name"> & { readonly label: string };

/** Every actor that has been in a match, under the name that players knew it by. The world itself numbers nobody. */
export class ActorNames {
  readonly #actors: Map<string, Actor>;

  constructor(actors: readonly Actor[] = []) {
    this.#actors = new Map(actors.map((actor) => [actor.id, actor]));
  }

  /** As they were at a moment. */
  upTo(moment: number): ActorNames {
    const actors = [...this.#actors.values()].filter(({ since }) => since <= moment);
    return new ActorNames(
      actors.map((actor) => ((actor.until ?? 0) > moment ? { ...actor, until: undefined } : actor)),
    );
  }

  addNew(match: Match, moment: number): void {
    for (const { id, kind, side } of match.facts.entities.flatMap(({ id }) => match.world.find(id) ?? [])) {
      const known = this.#actors.get(id);
      // Under the first revision of the rules, a newcomer can have the id of one who has left.
      if (known?.until !== undefined) this.#actors.set(id, { ...known, until: undefined });
      if (!kind.isActor || known) continue;
      const { name, label, brain } = kind;
      this.#actors.set(id, { id, kind: name, label, side: side ?? "", hasBrain: !!brain, since: moment });
    }
  }

  /** Returns the ids of those who have just left the world. */
  markGone({ world }: Match, moment: number): string[] {
    const gone = [...this.#actors.values()].filter(({ id, until }) => until === undefined && !world.find(id));
    for (const actor of gone) this.#actors.set(actor.id, { ...actor, until: moment });
    return gone.map(({ id }) => id);
  }

  /** An actor has the number that its own side gave it, or else the first side; those never met come after. */
  list(match: Match | undefined): ActorInfo[] {
    const sides = match?.turns.seats.map(({ side }) => side) ?? [];
    const actors = [...this.#actors.values()].map((actor) => {
      const namer = sides.includes(actor.side) ? actor.side : sides[0];
      const alias = namer === undefined ? undefined : match?.side(namer).aliases.of(actor.id);
      return { ...actor, number: Number(alias?.split("-").at(-1) ?? 0) };
    });
    const highest = new Map<string, number>();
    for (const { kind, number } of actors) highest.set(kind, Math.max(number, highest.get(kind) ?? 0));
    return actors.map(({ label, number, ...actor }) => {
      if (number === 0) highest.set(actor.kind, (highest.get(actor.kind) ?? 0) + 1);
      const { kind, side } = actor;
      const hasNamesakes = actors.some((other) => other.kind === kind && other.side !== side);
      const title = hasNamesakes
        ? `${side.charAt(0).toUpperCase()}${side.slice(1)} ${label.toLowerCase()}`
        : label;
      return { ...actor, name: `${title} ${number || highest.get(kind)}` };
    });
  }
}
