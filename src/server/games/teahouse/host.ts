/** The players' actor, and what it can do. */
import {
  anything,
  defineCommand,
  defineEvent,
  defineKind,
  type Entity,
  ok,
  refuse,
  sphere,
  target,
} from "takeback";
import { alertTo, humanStances, walkingUp } from "takeback/kit";
import { brazier, cushion, FUEL_TURNS, table } from "./furniture.ts";
import { guest, orderOf, waiting } from "./guest.ts";
import { cups, pots, TEAS, type Tea, teaIn } from "./teas.ts";

export const TRAY_CUPS = 3;
const BREWING_TICKS = 5;

export const host = defineKind("host", {
  player: true,
  side: "house",
  blocks: false,
  // Under `live` this only says how far off a walk is offered.
  points: 20,
  senses: [sphere({ radius: 20 })],
  stances: humanStances,
  look: { colour: "#4fc3f7", gear: ["headband", "apron"] },
  lookWhen: { run: { badge: "hurrying" } },
});

export const brewed = defineEvent<{ readonly by: Entity }>("brewed");

export function cupOf(actor: Entity, tea: Tea | undefined): Entity | undefined {
  return actor.held().find((cup) => teaIn(cup) === tea);
}

const teapot = anything.where((thing) => TEAS.some((tea) => pots[tea].has(thing)));

const brew = defineCommand({
  label: "Brew",
  help: `Brew a cup at one of the pots. A tray holds ${TRAY_CUPS}.`,
  cost: 1,
  input: { pot: target.entity(teapot) },
  steps: () => Array.from({ length: BREWING_TICKS }, (_, tick) => tick === BREWING_TICKS - 1),
  check: ({ actor }) => (actor.held().length < TRAY_CUPS ? ok : refuse("tray-full", "The tray is full.")),
  execute({ world, actor }, { pot }, isReady) {
    const tea = teaIn(pot);
    if (!isReady || !tea) return;
    world.give(actor, world.spawn(cups[tea], actor.at));
    world.publish(brewed, { by: actor });
  },
});

const serve = defineCommand({
  label: "Serve",
  help: "Bring a guest the tea that they ordered, wherever they have got to.",
  cost: 1,
  input: { to: target.entity(guest) },
  check({ actor }, { to }) {
    const { name } = to;
    const tea = orderOf(to);
    if (!waiting.has(to)) return refuse("not-waiting", `${name} is not waiting for tea.`);
    return cupOf(actor, tea) ? ok : refuse("wrong-tea", `${name} wants ${tea}. Brew it first.`);
  },
  execute({ world, actor }, { to }) {
    const cup = cupOf(actor, orderOf(to));
    if (!cup) return;
    world.give(to, cup);
    alertTo(world, to, cup);
  },
});

const setDown = defineCommand({
  label: "Lay",
  help: "Leave a cup on a free table. A guest who wants that tea will fetch it.",
  cost: 1,
  input: { on: target.entity(table) },
  check({ world, actor }, { on }) {
    if (actor.held().length === 0) return refuse("tray-empty", "The tray is empty.");
    return world.at(on.at).some(teaIn) ? refuse("table-full", "There is a cup there already.") : ok;
  },
  execute({ world, actor }, { on }) {
    for (const cup of actor.held().slice(0, 1)) {
      world.drop(cup);
      cup.at = on.at;
    }
  },
});

const tidy = defineCommand({
  label: "Tidy",
  help: "Tidy a cushion that a guest has left. Nobody sits on it until then.",
  cost: 2,
  input: { place: target.entity(cushion) },
  check: (_, { place }) => (place.untidy ? ok : refuse("tidy", "That cushion is tidy.")),
  execute(_, { place }) {
    place.untidy = false;
  },
});

const stoke = defineCommand({
  label: "Stoke",
  help: "Put charcoal on the brazier. Guests who come in cold want it burning.",
  cost: 3,
  input: { fire: target.entity(brazier) },
  execute(_, { fire }) {
    fire.fuel = FUEL_TURNS;
    fire.out = false;
  },
});

const pace = defineCommand({
  label: "Pace",
  help: "Hurry, or slow down again. Whoever hurries over the raised mats spills a cup.",
  cost: 0,
  execute({ actor }) {
    actor.stance = actor.stance === "run" ? "ground" : "run";
  },
});

const empty = defineCommand({
  label: "Empty",
  help: "Pour away all that is on the tray.",
  cost: 1,
  check: ({ actor }) => (actor.held().length > 0 ? ok : refuse("tray-empty", "The tray is empty.")),
  execute({ world, actor }) {
    for (const cup of actor.held()) world.remove(cup);
  },
});

export const chores = {
  brew: walkingUp(brew, ({ pot }) => pot),
  serve: walkingUp(serve, ({ to }) => to),
  lay: walkingUp(setDown, ({ on }) => on),
  tidy: walkingUp(tidy, ({ place }) => place),
  stoke: walkingUp(stoke, ({ fire }) => fire),
  pace,
  empty,
};
