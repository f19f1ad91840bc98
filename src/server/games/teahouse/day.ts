/** What time and the guests' errands do to the house: arrivals, patience, the fire and the score. */
import {
  defineCommand,
  defineKnowledge,
  type Entity,
  events,
  type Handler,
  lesson,
  on,
  type World,
} from "takeback";
import { interaction } from "takeback/kit";
import { brazier, cushion, doormat, till } from "./furniture.ts";
import { guest, waiting } from "./guest.ts";
import { inspector } from "./inspector.ts";
import { hearsMusic } from "./staff.ts";
import { perTea, TEAS, type Tea, teaIn } from "./teas.ts";

const ODDS_OF_COLD = 0.4;

export const lore = defineKnowledge({
  categories: { teas: { achievement: "Tea master", help: "Serve every kind of tea." } },
  keys: perTea((tea) => ({
    owner: "player" as const,
    category: "teas" as const,
    from: lesson(interaction.completed, ({ tag }) => tag === tea),
  })),
});

/** A command, because only commands roll dice. The first guests go through the menu, so every tea is asked for. */
const makeUpMind = defineCommand({
  label: "Order",
  cost: 0,
  execute({ world, actor, chance }) {
    const [books] = world.all(till);
    if (!guest.has(actor) || !books) return;
    let order: Tea | undefined = TEAS[books.arrived - 1];
    if (!order) {
      chance(ODDS_OF_COLD, () => {
        actor.cold = true;
      });
    }
    for (const [index, tea] of TEAS.entries()) {
      if (order) break;
      chance(1 / (TEAS.length - index), () => {
        order = tea;
      });
    }
    if (order) actor[order] = true;
  },
});

function admitGuest(world: World): void {
  const [books] = world.all(till);
  const [door] = world.all(doormat);
  if (!books || !door || books.arrived >= books.expected) return;
  if (world.turn - 1 < (books.arrived * books.secret.openTurns) / books.expected) return;
  books.arrived += 1;
  world.order(world.spawn(guest, door.at), makeUpMind, {});
}

function burnFuel(world: World): void {
  for (const fire of world.all(brazier).filter(({ out }) => !out)) {
    fire.fuel -= 1;
    fire.out = fire.fuel === 0;
    if (fire.out)
      world.announce({ type: "out", text: "The fire is out.", about: fire, to: "everyone", tone: "warning" });
  }
}

function wearPatience(world: World): void {
  if (world.all(inspector).length > 0) return;
  for (const each of world.all(waiting)) {
    each.patience -= hearsMusic(world, each) ? 0.5 : 1;
    if (each.patience > 0) continue;
    each.cross = true;
    closeOrder(each);
    for (const books of world.all(till)) {
      books.walkouts += 1;
      books.complaints += 1;
    }
    const text = "{name} has waited too long, and complains.";
    world.announce({ type: "walkout", text, about: each, to: "everyone", tone: "danger" });
  }
}

/** The guest wants nothing more, and gives up the cushion. */
function closeOrder(body: Entity): void {
  if (!guest.has(body)) return;
  for (const tea of TEAS) body[tea] = false;
  const { place } = body;
  if (!place || !cushion.has(place)) return;
  place.taken = false;
  place.untidy = true;
  body.place = undefined;
}

const errandDone = on(interaction.completed, (world, { actor, thing, tag }) => {
  if (tag === "home") {
    // One who gave up on the way to a cushion has still sat down on it.
    closeOrder(actor);
    world.remove(actor);
    return;
  }
  if (!guest.has(actor)) return;
  if (tag === "warmth") actor.cold = false;
  if (tag === "seat") actor.place = thing;
  const tea = teaIn(thing);
  if (!tea) return;
  world.remove(thing);
  if (actor.cross) return;
  actor.content = true;
  closeOrder(actor);
  for (const books of world.all(till)) {
    books.served += 1;
    books.poured = [...new Set([...books.poured, tea])];
  }
});

export const day: readonly Handler[] = [
  on(events.turnBegan, admitGuest),
  on(events.turnBegan, burnFuel),
  on(events.turnBegan, wearPatience),
  errandDone,
];
