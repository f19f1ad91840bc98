// Two armies fight over a river valley. Towns pay for new units, and each unit has ground that suits it.
// Play it with: npm start -- --game examples/genres/front.ts
// biome-ignore format: a line for each name would be a tenth of the file
import { alternating, anyOf, ascii, defineCommand, defineEffect, defineGame, defineKind, drawn, type Entity,
  type EntityOf, events, field, type Kind, type Outcome, ok, on, refuse, type Score, sight, variable,
  type World, won } from "takeback";
import { attack, move, withToll } from "takeback/kit";
import { surfaceAt } from "takeback/space";

const SIDES = ["blue", "red"];
const LAST_TURN = 14;
const INCOME = 2;
const HEALTH = 6;

const ARMS = {
  rifles: { price: 4, points: 4, range: 1, damage: 2, icon: "♟", help: "Takes towns, and goes anywhere." },
  tank: { price: 9, points: 5, range: 1, damage: 4, icon: "♜", help: "Hits hard, and is quick on roads." },
  gun: { price: 8, points: 3, range: 3, damage: 2, icon: "♝", help: "Fires three cells, and pins down." },
};
const COSTS = {
  rifles: { hills: 2, river: 3 },
  tank: { road: 0.5, forest: 3, hills: Infinity, river: Infinity },
  gun: { forest: 2, hills: 2, river: Infinity },
};
const NAMES = ["rifles", "tank", "gun"] as const;

type Arm = (typeof NAMES)[number];
type Unit = Entity & { health: number; loaded: boolean };

const funds = variable.own("funds", 4);

const commander = defineKind("commander", { per: "seat", player: true, points: 0 });

function unitKind<Name extends Arm>(arm: Name): Kind<Unit, Name> {
  const { points, icon } = ARMS[arm];
  return defineKind(arm, {
    player: true,
    namedBySide: true,
    points,
    costs: COSTS[arm],
    senses: [sight({ range: 4 })],
    fields: { health: field.public(HEALTH), loaded: field.own(true) },
    look: {
      badge: icon,
      gear: arm === "rifles" ? ["helmet", "rifle"] : ["cap"],
      meter: { field: "health", max: HEALTH },
    },
  });
}

const KINDS = { rifles: unitKind("rifles"), tank: unitKind("tank"), gun: unitKind("gun") };
const unit = anyOf("Unit", Object.values(KINDS));
const armOf = (each: Unit): (typeof ARMS)[Arm] =>
  ARMS[NAMES.find((arm) => arm === each.kind.name) ?? "rifles"];

const town = defineKind("town", {
  symbol: "t",
  known: true,
  senses: [sight({ range: 1 })],
  look: { shape: "flag", colour: "#b8b2a3" },
});
const base = defineKind("base", {
  symbol: "B",
  known: true,
  senses: [sight({ range: 2 })],
  look: { shape: "pad", colour: "#e0c068" },
});
const site = anyOf("Town", [town, base]);

const pinned = defineEffect("pinned", {
  help: "It has half its points.",
  icon: "⚓",
  eachTurn(_, victim) {
    victim.points = Math.ceil(victim.points / 2);
  },
});

function sitesOf(world: World, side: string | null): EntityOf<typeof site>[] {
  return world.all(site).filter((each) => each.side === side);
}

const recruit = defineCommand({
  label: "Recruit",
  help: "Raise a unit in one of your towns. It moves from your next turn on.",
  by: commander,
  cost: 0,
  input: (target) => ({
    arm: target.choice(NAMES.map((value) => ({ value, help: ARMS[value].help, icon: ARMS[value].icon }))),
    at: target.node(({ world, actor }) => sitesOf(world, actor.side).map(({ at }) => at)),
  }),
  check({ world, actor }, { arm, at }) {
    if (world.get(funds, actor) < ARMS[arm].price)
      return refuse("too-dear", `That takes ${ARMS[arm].price} funds.`);
    return world.at(at).some(({ blocks }) => blocks) ? refuse("blocked", "A unit is in that town.") : ok;
  },
  execute({ world, actor }, { arm, at }) {
    world.set(funds, world.get(funds, actor) - ARMS[arm].price, actor);
    world.spawn(KINDS[arm], at, actor);
  },
});

const capture = defineCommand({
  label: "Capture",
  help: "Take the town that these rifles stand in.",
  by: KINDS.rifles,
  cost: 1,
  check: ({ world, actor }) =>
    world.at(actor.at, site).some(({ side }) => side !== actor.side)
      ? ok
      : refuse("no-town", "There is no town here to take."),
  execute({ world, actor }) {
    for (const taken of world.at(actor.at, site)) {
      world.assign(taken, actor);
      world.reveal(taken);
      const text = `A town falls to ${actor.side}.`;
      world.announce({ type: "captured", text, at: taken.at, to: "everyone" });
    }
  },
});

const shot = attack(unit, {
  label: "Fire",
  help: "Attack once a turn. Forest and hills give cover.",
  by: unit,
  range: (attacker) => armOf(attacker).range,
  odds: ({ world }, { at }) => (["forest", "hills"].includes(surfaceAt(world.terrain, at) ?? "") ? 0.6 : 0.9),
  hit({ world, actor }, victim) {
    victim.health -= armOf(actor).damage;
    if (actor.kind === KINDS.gun) victim.afflict(pinned, 1);
    const text = victim.health > 0 ? "{name} is hit." : "{name} is lost.";
    world.announce({ type: "hit", text, about: victim, to: "witnesses", tone: "danger" });
    if (victim.health <= 0) world.remove(victim);
  },
});

const fire = withToll(shot, {
  check: ({ actor }) => (actor.loaded ? ok : refuse("spent", `${actor.name} has fired this turn.`)),
  pay({ actor }) {
    actor.loaded = false;
  },
});

const payday = on(events.turnBegan, (world, { sides }) => {
  for (const side of sides) {
    world.set(funds, world.get(funds, { side }) + INCOME * sitesOf(world, side).length, { side });
    for (const each of world.all(unit)) if (each.side === side) each.loaded = true;
  }
});

function outcome(world: World): Outcome | undefined {
  const conqueror = SIDES.find((side) => world.all(base).every((each) => each.side === side));
  if (conqueror) return won(conqueror, `Both bases are ${conqueror}.`);
  if (world.turn <= LAST_TURN) return undefined;
  const lead = sitesOf(world, "blue").length - sitesOf(world, "red").length;
  const winner = lead > 0 ? "blue" : "red";
  return lead === 0
    ? drawn(SIDES, "The armistice finds the valley split.")
    : won(winner, `At the armistice, ${winner} holds more towns.`);
}

/** Towns and units, less the enemy's; and each unit the nearer the better to a town that is not yet its side's. */
const score: Score = (draft, { side }) => {
  const sites = draft.all(site);
  const goals = sites.filter((each) => each.side !== side);
  let total = 0;
  for (const each of sites)
    total += (each.side === side ? 1 : each.side ? -1 : 0) * (each.is(base) ? 60 : 12);
  for (const each of draft.all(unit)) {
    const worth = armOf(each).price * (0.5 + each.health / HEALTH);
    const away = Math.min(12, ...goals.map((goal) => each.distanceTo(goal)));
    total += each.side === side ? worth - 0.25 * away + (each.kind === KINDS.rifles ? 2 : 0) : -worth;
  }
  return total;
};

export default defineGame({
  name: "front",
  help: [
    `Take the enemy's base, or hold more towns after turn ${LAST_TURN}.`,
    `Each of your towns pays ${INCOME} a turn, and raises units. Only rifles capture. Tanks are quick on roads, slow in forest, and stopped by hills; only rifles can wade the river.`,
  ],
  minPlayers: 2,
  seats: SIDES,
  turns: alternating(),
  surfaces: {
    field: { symbol: ".", pattern: "grass" },
    forest: { symbol: "f", pattern: "trees" },
    hills: { symbol: "h", pattern: "hills" },
    river: { symbol: "~", pattern: "waves" },
    road: { symbol: "-", pattern: "road" },
  },
  kinds: [commander, ...Object.values(KINDS), town, base],
  variables: { funds },
  effects: [pinned],
  commands: { move, fire, capture, recruit },
  commandBar: { hidden: ["recruit"] },
  handlers: [payday],
  levels: {
    valley: ascii(`
      ..f.t.~.hh..f
      .ff...~...t..
      ....-----....
      .t.--.~f.-...
      B---.f~f.---B
      ...-.f~.--.t.
      ....-----....
      ..t...~...ff.
      f..hh.~.t.f..`),
  },
  setup(world) {
    const homes = world.all(base).sort((a, b) => a.at - b.at);
    for (const [index, home] of homes.entries()) {
      world.assign(home, { side: SIDES[index] });
      world.spawn(KINDS.rifles, home.at, home);
    }
  },
  score,
  panel(view, viewer) {
    const { draft, side } = viewer;
    const actor = draft.the(commander, viewer).id;
    const cards = NAMES.map((arm) => {
      const { help, icon, price } = ARMS[arm];
      const command = { type: "recruit", actor, arm };
      return { label: KINDS[arm].label, help, icon, badge: `${price}`, command };
    });
    return [
      { type: "objective", text: "Take the enemy's base, or lead at the armistice", done: false, main: true },
      { type: "counter", label: "Funds", value: draft.get(funds, viewer), icon: "¤" },
      { type: "counter", label: "Towns", value: sitesOf(draft, side).length, icon: "⚑" },
      {
        type: "text",
        text: `The armistice comes after turn ${LAST_TURN}. This is turn ${Math.min(view.turn, LAST_TURN)}.`,
      },
      { type: "cards", label: "Recruit", cards },
    ];
  },
  scoreboard: (world) =>
    SIDES.map((side) => ({ type: "counter", label: "Towns", value: sitesOf(world, side).length, side })),
  outcome,
});
