// Needs and moods, a cutscene, a zone rule and a knowledge base. Play it with: npm start -- --game examples/inn.ts
import {
  ascii,
  defineBrain,
  defineCommand,
  defineGame,
  defineKind,
  defineKnowledge,
  type Entity,
  events,
  field,
  lesson,
  lost,
  on,
  sequence,
  sight,
  sphere,
  target,
  together,
  won,
} from "takeback";
import {
  alertTo,
  door,
  emote,
  goTo,
  interact,
  interaction,
  move,
  needsBrain,
  openDoor,
  patrol,
  pause,
  playCutscene,
  shove,
  stepCounter,
  zoneRule,
} from "takeback/kit";

const hearth = defineKind("hearth", {
  symbol: "H",
  blocks: true,
  aspects: {
    warmth: { position: "near", distance: 2, steps: 2, onCompleted: ({ actor }) => please(actor, "cold") },
  },
  look: { shape: "box", colour: "#f08a4b", badge: "fire" },
});

const chair = defineKind("chair", {
  symbol: "h",
  fields: { cushioned: field.public(false) },
  aspects: {
    seat: {
      position: "exact",
      precedence: (_, { cushioned }) => Number(cushioned),
      onCompleted: ({ actor }) => please(actor, "tired"),
    },
  },
  look: { shape: "pad", colour: "#b98a55" },
});

const pot = defineKind("pot", {
  symbol: "P",
  blocks: true,
  fields: { full: field.public(false) },
  aspects: {
    stove: {
      when: ({ full }) => !full,
      precedence: (actor) => (actor.kind.player ? 0 : "veto"),
      steps: 3,
      onCompleted(_, self) {
        self.full = true;
      },
    },
    soup: {
      when: ({ full }) => full,
      precedence: (actor) => (feels(actor, "hungry") ? 0 : "veto"),
      onCompleted({ actor }, self) {
        self.full = false;
        please(actor, "hungry");
      },
    },
  },
  look: { shape: "box", colour: "#7b8794", badge: "pot" },
  lookWhen: { full: { colour: "#5dd39e", badge: "soup" } },
});

const guest = defineKind("guest", {
  symbol: "g",
  points: 6,
  fields: { cold: field.public(false), tired: field.public(false), hungry: field.public(false) },
  brain: needsBrain({
    senses: [sphere({ radius: 12 })],
    moods: { warmth: { priority: true, urge: (body) => feels(body, "cold"), emote: "brr" } },
    needs: {
      soup: { urge: (body) => 2 * feels(body, "hungry"), emote: "soup" },
      seat: { urge: (body) => feels(body, "tired"), emote: "seat" },
    },
    cutscenes: { toast: sequence(emote("cheers"), pause(3)) },
  }),
  look: { colour: "#f5c451" },
});

function feels(actor: Entity, want: "cold" | "tired" | "hungry"): number {
  return Number(guest.has(actor) && actor[want]);
}

function please(actor: Entity, want: "cold" | "tired" | "hungry"): void {
  if (guest.has(actor)) actor[want] = false;
}

/** While he is being told off, his own brain walks him back to where he began. */
const host = defineKind("host", {
  symbol: "@",
  player: true,
  points: 6,
  senses: [sight({ range: 12 })],
  brain: defineBrain({ senses: [], run: goTo(({ world }) => world.zone("doormat")[0]) }),
});

const warden = defineKind("warden", {
  symbol: "W",
  brain: defineBrain({ senses: [], run: patrol() }),
  look: { colour: "#b48cf2", badge: "warden" },
});

const serve = defineCommand({
  label: "Call",
  help: "Call a guest to the pot.",
  cost: 1,
  input: { who: target.entity(guest), where: target.entity(pot) },
  execute: ({ world }, { who, where }) => alertTo(world, who, where),
});

const comfort = (tag: string) =>
  ({
    owner: "match",
    category: "comforts",
    from: lesson(interaction.completed, (done) => done.tag === tag),
  }) as const;

const lore = defineKnowledge({
  categories: { comforts: { achievement: "Every comfort" } },
  keys: { warmth: comfort("warmth"), seat: comfort("seat"), soup: comfort("soup") },
});

export default defineGame({
  name: "inn",
  help: [
    "See every guest warm, fed and seated within 20 turns. Use the pot to make soup.",
    "In the warden's corridor, along the bottom, nobody may walk to the left.",
  ],
  turns: together(),
  kinds: [host, guest, warden, hearth, chair, pot, door],
  commands: { move, use: interact, serve, shove, open: openDoor },
  handlers: [
    ...lore.handlers,
    stepCounter,
    on(events.mastered, (world) => {
      for (const each of world.all(guest)) playCutscene(world, each, "toast");
    }),
    zoneRule({
      zone: "corridor",
      forbids: ({ actor, from, to }, world) =>
        world.all(warden).some(({ canAct }) => canAct) &&
        host.has(actor) &&
        actor.controller === "seat" &&
        world.terrain.graph.position(to).x < world.terrain.graph.position(from).x,
      punish(world, { actor }) {
        world.announce({
          type: "censure",
          text: "The warden sends {name} back to the door.",
          about: actor,
          to: "everyone",
        });
        actor.controller = "brain";
      },
    }),
    on(events.turnBegan, (world) => {
      for (const each of world.all(host)) each.controller = "seat";
    }),
  ],
  levels: {
    parlour: ascii(`
      #############
      #H...h...c..#
      #..A.....B..#
      #@.........P#
      ##.#######.##
      #1.........2W
      #############
      A = guest cold tired
      B = guest hungry tired
      c = chair cushioned
      zone corridor = 1 2
      zone doormat = @`),
  },
  outcome(world) {
    const content = world.all(guest).every(({ cold, tired, hungry }) => !cold && !tired && !hungry);
    if (content) return won("players", "Every guest is content.");
    return world.turn > 20 ? lost("The guests have had enough.") : undefined;
  },
});
