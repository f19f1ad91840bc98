/** What a recipe can add to a game beyond pieces and turns. Each part is merged into the game's definition. */
import {
  anything,
  defineCommand,
  defineEffect,
  defineKind,
  definePrompt,
  type Entity,
  events,
  field,
  type GameDefinition,
  ok,
  on,
  refuse,
  target,
  variable,
  type World,
} from "takeback";
import { attack, deck } from "takeback/kit";
import { linksFrom } from "takeback/space";
import { type Kinds, walker } from "./kinds.ts";
import type { MECHANISMS } from "./recipe.ts";

type Part = Partial<
  Pick<GameDefinition, "kinds" | "commands" | "handlers" | "variables" | "effects" | "prompts">
>;

export const leader = defineKind("leader", {
  per: "seat",
  player: true,
  points: 2,
  offBoard: "public",
  fields: { fame: field.public(0), plans: field.seat(1) },
});
const token = defineKind("token", { offBoard: "seat", fields: { worth: field.public(1), serial: 0 } });
const vault = defineKind("vault", { per: "side", fields: { hoard: 3 } });
const pile = deck<string>("pile", ["jab", "jab", "heal", "blank", "blank"]);

const funds = variable.own("funds", 2);
const pot = variable.public("pot", 0);
const hand = variable.seat<readonly string[]>("hand", []);

const burning = defineEffect("burning", {
  eachTurn: (world, entity) => (world.roll(1, 3) === 1 ? world.remove(entity) : undefined),
});
const frozen = defineEffect("frozen", { disables: true });

function freeAround(world: World, { at }: Entity): number[] {
  return [...linksFrom(world.terrain.graph, at).keys()].filter((node) => world.at(node).length === 0);
}

export function mechanismsOf({ unit }: Kinds): Record<(typeof MECHANISMS)[number], Part> {
  const escort = target.entity(unit, ({ world, actor }) =>
    world.all(unit).filter(({ side }) => side === actor.side),
  );
  const beside = target.after({ escort }).node(({ world }, { escort }) => freeAround(world, escort));
  const hasRoom = (world: World, at: number) =>
    world.at(at).length === 0 ? ok : refuse("blocked", "There is no room.");
  const card = target.choice(({ world, actor }) => world.get(hand, actor));
  const flinch = definePrompt<{ victim: Entity; blows: number }>({
    text: (_, { blows }) => `${blows} blows are coming.`,
    choices: (_, { victim }) => (victim.is(unit) && victim.health > 1 ? ["duck", "bear"] : ["bear"]),
    answered(world, answer, { victim, blows }) {
      if (answer === "duck") victim.afflict("paralysed", 3);
      else if (blows > 1) world.ask(flinch, victim, { victim, blows: blows - 1 });
      else world.interrupt(victim, "{name} reels.");
    },
  });
  return {
    purse: {
      kinds: [vault],
      variables: { funds, pot },
      commands: {
        hire: defineCommand({
          label: "Hire",
          by: leader,
          cost: 0,
          input: { escort, at: beside },
          check: ({ world, actor }, { at }) =>
            world.get(funds, actor) >= 3 ? hasRoom(world, at) : refuse("poor", "Too dear."),
          execute({ world, actor }, { at }) {
            world.set(funds, world.get(funds, actor) - 3, actor);
            world.spawn(unit, at, actor);
          },
        }),
        beg: defineCommand({
          label: "Beg",
          cost: 1,
          execute({ world, actor, chance, onResolve }) {
            chance(0.7, () => world.set(funds, world.get(funds, actor) + 1, actor));
            world.set(pot, world.get(pot) + 1);
            onResolve(() => {
              world.the(vault, actor).secret.hoard += world.roll(0, 2);
            });
          },
        }),
      },
    },
    hand: {
      kinds: [pile],
      variables: { hand },
      handlers: [
        on(
          events.activated,
          (world, { actor }) =>
            actor.is(leader) && world.set(hand, [...world.get(hand, actor), ...pile.draw(world, 1)], actor),
        ),
      ],
      commands: {
        play: defineCommand({
          label: "Play",
          by: leader,
          cost: 1,
          input: {
            card,
            on: target
              .after({ card })
              .entity(unit, ({ world, actor }, { card }) =>
                world
                  .all(unit)
                  .filter((each) => !each.remembered && (each.side === actor.side) === (card === "heal")),
              ),
          },
          execute({ world, actor }, { card, on }) {
            const held = world.get(hand, actor);
            world.set(hand, held.toSpliced(held.indexOf(card), 1), actor);
            pile.discard(world, [card]);
            on.health += card === "heal" ? 1 : 0;
            actor.plans += 1;
          },
        }),
      },
    },
    tokens: {
      kinds: [token],
      handlers: [
        on(events.activated, (world, { actor }) => {
          if (actor.is(leader)) world.create(token, actor).worth = world.roll(1, 4);
        }),
        on(events.turnBegan, (world) => {
          const [shown, passed] = world.shuffle(world.all(token.where((each) => !each.holder)));
          if (shown) world.reveal(shown);
          const [heir] = world.shuffle(world.all(leader));
          if (passed && heir && world.turn % 2 === 0) world.assign(passed, heir);
        }),
      ],
      commands: {
        cash: defineCommand({
          label: "Cash",
          by: leader,
          cost: 1,
          input: { token: target.offBoard(token.where((each) => !each.holder)) },
          execute({ world, actor }, { token }) {
            actor.fame += token.worth;
            if (token.worth > 2) world.give(actor, token);
            else world.remove(token);
          },
        }),
      },
    },
    reserve: {
      commands: {
        withdraw: defineCommand({
          label: "Withdraw",
          cost: 1,
          by: unit,
          execute: ({ world, actor }) => world.stow(actor),
        }),
        deploy: defineCommand({
          label: "Deploy",
          by: leader,
          cost: 1,
          input: { fresh: target.offBoard(unit), escort, at: beside },
          check: ({ world, actor }, { fresh, at }) =>
            fresh.side === actor.side ? hasRoom(world, at) : refuse("theirs", "Not yours."),
          execute(_, { fresh, at }) {
            fresh.at = at;
          },
        }),
      },
    },
    bribe: {
      commands: {
        bribe: attack(walker, {
          label: "Bribe",
          range: 2,
          odds: 0.6,
          hit: ({ world, actor }, victim) => world.assign(victim, actor),
        }),
      },
    },
    informer: {
      handlers: [
        on(events.turnBegan, (world, { sides }) => {
          for (const each of world.all(anything))
            if (each.at % 4 === world.turn % 4) world.reveal(each, { side: sides[0] ?? "" });
        }),
      ],
    },
    prompt: {
      prompts: { flinch },
      commands: {
        threaten: attack(walker, {
          label: "Threaten",
          range: 3,
          odds: 0.9,
          hit: ({ world }, victim) => world.ask(flinch, victim, { victim, blows: 2 }),
        }),
      },
      handlers: [
        on(events.turnBegan, (world) => {
          for (const victim of world.turn === 2 ? world.all(unit).slice(0, 1) : [])
            world.ask(flinch, victim, { victim, blows: 1 });
        }),
      ],
    },
    effects: {
      effects: [burning, frozen],
      commands: {
        ignite: attack(walker, {
          label: "Ignite",
          range: 3,
          odds: 1,
          hit: (_, victim) => victim.afflict(burning, 2),
        }),
        freeze: attack(walker, {
          label: "Freeze",
          range: 3,
          odds: 0.8,
          hit: (_, victim) => victim.afflict(frozen, 1),
        }),
      },
    },
  };
}

export function merged(parts: readonly Part[]): Required<Part> {
  return {
    kinds: parts.flatMap(({ kinds = [] }) => kinds),
    handlers: parts.flatMap(({ handlers = [] }) => handlers),
    effects: parts.flatMap(({ effects = [] }) => effects),
    commands: Object.assign({}, ...parts.map(({ commands }) => commands)),
    variables: Object.assign({}, ...parts.map(({ variables }) => variables)),
    prompts: Object.assign({}, ...parts.map(({ prompts }) => prompts)),
  };
}
