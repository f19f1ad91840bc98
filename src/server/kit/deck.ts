import { type Field, field, type Visibility } from "../engine/definition/field.ts";
import { defineKind, type EntityWith, type Kind } from "../engine/definition/kind.ts";
import type { Owner } from "../engine/world/owners.ts";
import type { World } from "../engine/world/world.ts";

interface DeckOptions {
  readonly label?: string;
  /** Whether the match (the default), each side or each seat has one. */
  readonly per?: "match" | "side" | "seat";
  /** Who knows its discards, and how many cards are left: by default all who share it. Nobody knows their order. */
  readonly visibility?: Exclude<Visibility, "secret">;
}

type DeckFields<Card> = {
  /** How many cards can be drawn before the discards are shuffled in. */
  left: Field<number, "public">;
  /** Oldest first. */
  discards: Field<Card[], "public">;
};

/** A kind for the game's `kinds`. `world.the(deck, owner)` has its `left` and its `discards`. */
export interface Deck<Card extends string, Name extends string = string>
  extends Kind<EntityWith<DeckFields<Card>>, Name, keyof DeckFields<Card>> {
  /**
   * Takes so many cards, at random. When none is left the discards are shuffled in, and when those run out too it gives
   * fewer. A card is news, so draw in `setup`, in a handler or inside `onResolve`.
   */
  draw(world: World, count: number, owner?: Owner): Card[];
  /** Also on a draft, so that playing a card can be undone. */
  discard(world: World, cards: readonly Card[], owner?: Owner): void;
  /** Shuffles the discards in now. As with `draw`, not on a draft. */
  reshuffle(world: World, owner?: Owner): void;
}

const SHARED_BY = { match: "public", side: "own", seat: "seat" } as const;

/** A deck of cards, each a word. List a card as often as the deck has it. */
export function deck<const Card extends string, Name extends string = string>(
  name: Name,
  cards: readonly Card[],
  options: DeckOptions = {},
): Deck<Card, Name> {
  const { label, per = "match", visibility = SHARED_BY[per] } = options;
  const shown = field[visibility];
  const kind = defineKind(name, {
    ...(label !== undefined && { label }),
    per,
    offBoard: visibility,
    // The pile is kept in no order, and shuffled for each draw, so there is no order to keep secret.
    fields: { left: shown(cards.length), discards: shown<Card[]>([]), pile: [...cards] },
  });
  const reshuffle = (world: World, owner?: Owner): void => {
    const stock = world.the(kind, owner);
    stock.secret.pile = [...stock.secret.pile, ...stock.discards];
    stock.left = stock.secret.pile.length;
    stock.discards = [];
  };
  const take = (world: World, count: number, owner?: Owner): Card[] => {
    const stock = world.the(kind, owner);
    const pile = world.shuffle(stock.secret.pile);
    stock.secret.pile = pile.slice(count);
    stock.left = stock.secret.pile.length;
    return pile.slice(0, count);
  };
  return {
    ...kind,
    reshuffle,
    draw(world, count, owner) {
      if (!Number.isInteger(count) || count < 0) throw new RangeError(`${count} cards cannot be drawn.`);
      const drawn = take(world, count, owner);
      if (drawn.length === count) return drawn;
      reshuffle(world, owner);
      return [...drawn, ...take(world, count - drawn.length, owner)];
    },
    discard(world, spent, owner) {
      const stock = world.the(kind, owner);
      stock.discards = [...stock.discards, ...spent];
    },
  };
}
