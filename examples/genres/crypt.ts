// Up to three heroes clear a crypt together, each with a hand of cards that the others cannot see.
// Play it with: npm start -- --game examples/genres/crypt.ts
// biome-ignore format: a line for each name would be a tenth of the file
import { anyOf, ascii, defineBrain, defineCommand, defineEffect, defineGame, defineKind, definePrompt,
  type Entity, events, field, hearing, initiative, type Kind, type Look, lost, on, priority, type Score,
  type Situation, sight, type World, won } from "takeback";
import { attack, chase, deck, investigate, move, strike } from "takeback/kit";
import { flowField } from "takeback/space";

const HAND_SIZE = 4;
const LAST_TURN = 20;

const CARDS = {
  slash: { icon: "⚔", range: 1, help: "3 damage to a foe next to you." },
  bolt: { icon: "➶", range: 5, help: "2 damage to a foe within 5, four times in five." },
  venom: { icon: "☠", range: 3, help: "A foe within 3 takes 1 damage in each of its next 3 turns." },
  mend: { icon: "✚", range: 2, help: "Heals a hero within 2 by 3." },
  ward: { icon: "◈", range: 0, help: "Keep it: it turns a blow aside." },
};

type Card = keyof typeof CARDS;
type Fighter = Entity & { health: number; most: number; speed: number };
type Hero = Fighter & { hand: readonly Card[] };

const SUIT = ["slash", "slash", "bolt", "bolt", "venom", "mend", "ward"] as const;
const cards = deck("cards", [...SUIT, ...SUIT, ...SUIT]);

const meter = { field: "health", max: 1, maxField: "most" };

function heroKind<Name extends string>(
  name: Name,
  health: number,
  speed: number,
  points: number,
  look: Partial<Look>,
): Kind<Hero, Name> {
  const fields = {
    health: field.public(health),
    most: field.public(health),
    speed: field.public(speed),
    hand: field.seat<Card[]>([]),
  };
  const senses = [sight({ range: 7 })];
  return defineKind(name, { player: true, points, fields, senses, look: { ...look, meter } });
}

const CLASSES = {
  knight: heroKind("knight", 12, 2, 5, { colour: "#9db4c0", gear: ["helmet"] }),
  ranger: heroKind("ranger", 9, 6, 6, { colour: "#a7d49b", gear: ["hood"] }),
  mystic: heroKind("mystic", 7, 4, 7, { colour: "#d9b8e8", gear: ["hat"] }),
};
const hero = anyOf("Hero", Object.values(CLASSES));

function wound(world: World, victim: Fighter, damage: number): void {
  victim.health = Math.max(0, victim.health - damage);
  const text = victim.health > 0 ? `{name} takes ${damage}.` : "{name} falls.";
  world.announce({ type: "hit", text, about: victim, to: "witnesses", tone: "danger" });
  if (victim.health === 0) world.remove(victim);
}

function discard(world: World, holder: Hero, card: Card): void {
  holder.hand = holder.hand.toSpliced(holder.hand.indexOf(card), 1);
  cards.discard(world, [card]);
}

const struck = definePrompt<{ victim: Hero; damage: number }>({
  text: (_, { damage }) => `A blow of ${damage} is about to land.`,
  choices: (_, { victim, damage }) => [
    ...(victim.hand.includes("ward")
      ? [{ value: "ward", help: "Spend a ward, and take nothing.", icon: CARDS.ward.icon }]
      : []),
    { value: "endure", help: `Take ${damage}.`, icon: "♥" },
    ...(victim.hand.length > 0
      ? [{ value: "dive", help: `Drop your whole hand, and take ${damage - 1}.`, icon: "↯" }]
      : []),
  ],
  answered(world, answer, { victim, damage }) {
    if (answer === "ward") return discard(world, victim, "ward");
    if (answer === "dive") for (const card of victim.hand) discard(world, victim, card);
    wound(world, victim, answer === "dive" ? damage - 1 : damage);
  },
});

const claw = attack(hero, {
  label: "Claw",
  cost: 3,
  odds: 0.75,
  hit: ({ world, onResolve }, victim) =>
    onResolve(() => world.ask(struck, victim, { victim, damage: world.roll(2, 3) })),
});

const ghoul = defineKind("ghoul", {
  symbol: "g",
  points: 4,
  fields: { health: field.public(5), most: field.public(5), speed: field.public(3) },
  look: { shape: "beast", colour: "#8fa876", meter },
  brain: defineBrain({
    senses: [sight({ range: 5 }), hearing()],
    initial: "hungry",
    states: { hungry: { run: priority(strike(hero, claw), chase(hero), investigate()) } },
  }),
});
const fighter = anyOf<Fighter>("Fighter", [hero, ghoul]);
const stairs = defineKind("stairs", { symbol: "<", known: true, look: { shape: "pad", colour: "#7f8ea3" } });

const poisoned = defineEffect("poisoned", {
  help: "It takes 1 damage as each of its turns begins.",
  icon: CARDS.venom.icon,
  eachTurn: (world, victim) => fighter.has(victim) && wound(world, victim, 1),
});

function targetsOf({ world, actor }: Situation, card: Card): Fighter[] {
  const inSight = new Set(world.terrain.sight(actor.at, CARDS[card].range));
  const suits = (other: Fighter): boolean =>
    card === "mend" ? hero.has(other) && other.health < other.most : ghoul.has(other);
  return world.all(fighter).filter((other) => suits(other) && !other.remembered && inSight.has(other.at));
}

const play = defineCommand({
  label: "Play",
  help: "Play a card from your hand.",
  by: hero,
  cost: 2,
  input(target) {
    const card = target.choice(({ actor }) => actor.hand.map((value) => ({ value, ...CARDS[value] })));
    const on = target.after({ card }).entity(fighter, (situation, { card }) => targetsOf(situation, card));
    return { card, on };
  },
  execute({ world, actor, chance }, { card, on }) {
    discard(world, actor, card);
    world.noise({ at: actor.at, range: 5 });
    if (card === "slash") wound(world, on, 3);
    if (card === "bolt") chance(0.8, () => wound(world, on, 2));
    if (card === "venom") on.afflict(poisoned, 3);
    if (card === "mend") on.health = Math.min(on.most, on.health + 3);
  },
});

/** A hand that is still full gives up its oldest card, so that none is stuck with what it cannot play. */
const refill = on(events.activated, (world, { actor }) => {
  if (!hero.has(actor)) return;
  const [oldest] = actor.hand;
  if (oldest && actor.hand.length === HAND_SIZE) discard(world, actor, oldest);
  actor.hand = [...actor.hand, ...cards.draw(world, HAND_SIZE - actor.hand.length)];
});

const wail = on(events.turnBegan, (world) => {
  if (world.turn % 3 !== 0) return;
  for (const each of world.all(ghoul)) world.reveal(each);
  world.announce({ type: "wail", text: "The ghouls wail, and give themselves away.", to: "everyone" });
});

/** Health, less the ghouls'; and each hero the nearer the better to a ghoul. */
const score: Score = (draft, { view }) => {
  const lairs = view.all(ghoul).map(({ at }) => at);
  const way = flowField(view.terrain.graph, lairs);
  const worthOf = (each: Fighter): number =>
    hero.has(each)
      ? each.health - 0.1 * Math.min(40, way.cost(each.at))
      : -each.health - 3 + (each.suffers(poisoned) ? 2 : 0);
  return draft.all(fighter).reduce((sum, each) => sum + worthOf(each), 0);
};

export default defineGame({
  name: "crypt",
  help: [
    `Destroy every ghoul before your torches burn out, after turn ${LAST_TURN}.`,
    "Heroes and ghouls act one at a time, the quickest first. Your hand is filled up to four as your turn begins, and your friends cannot see it. A card takes 2 points. Every third turn the ghouls wail, and you learn where they are.",
  ],
  seats: ["players", "players", "players"],
  lobby: {
    match: {
      peril: {
        choices: [
          { value: "dusk", help: "Frail ghouls." },
          { value: "midnight", help: "Tough ones." },
        ],
      },
    },
    seat: {
      calling: {
        label: "Class",
        choices: [
          { value: "knight", help: "12 health and 5 points, but slow.", icon: "♞" },
          { value: "ranger", help: "9 health and 6 points, and the first to act.", icon: "➶" },
          { value: "mystic", help: "7 health and 7 points: three cards a turn.", icon: "✦" },
        ],
      },
    },
  },
  turns: initiative(fighter, ({ speed }) => speed),
  kinds: [...Object.values(CLASSES), ghoul, stairs, cards],
  effects: [poisoned],
  prompts: { struck },
  commands: { move, play },
  commandBar: { hidden: ["play"] },
  handlers: [refill, wail],
  levels: {
    ossuary: ascii(`
      ###############
      #<..#.....#..g#
      #<......g.....#
      #<..#.....#...#
      ##.####.####.##
      #.....#.#.....#
      #..g.......#.g#
      #.....#.#.....#
      ###############`),
  },
  setup(world, players, { match, seats }) {
    for (const [seat, { at }] of world.all(stairs).entries()) {
      const picked = seats[seat];
      if (picked) world.spawn(CLASSES[picked.calling], at, { seat });
    }
    for (const each of world.all(ghoul)) {
      each.most = 2 + 2 * players + (match.peril === "midnight" ? 3 : 0);
      each.health = each.most;
    }
  },
  score,
  panel: (view, { draft, seat }) => [
    { type: "objective", text: "Destroy every ghoul", done: false, main: true },
    { type: "meter", label: "Torches", value: Math.max(0, LAST_TURN + 1 - view.turn), max: LAST_TURN },
    { type: "counter", label: "Cards to draw", value: draft.the(cards).left },
    ...draft
      .all(hero)
      .filter((each) => each.seat === seat)
      .map(({ id: actor, name, hand }, _, own) => ({
        type: "cards" as const,
        label: own.length > 1 ? name : "Your hand",
        cards: hand.map((card) => ({
          ...CARDS[card],
          label: card,
          ...(card !== "ward" && { command: { type: "play", actor, card } }),
        })),
      })),
  ],
  outcome(world) {
    if (world.all(ghoul).length === 0) return won("players", "The crypt is quiet.");
    if (world.all(hero).length === 0) return lost("The party has fallen.");
    return world.turn > LAST_TURN ? lost("The last torch goes out.") : undefined;
  },
});
