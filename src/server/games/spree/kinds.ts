/** The crew, and the things that it comes for. */
import {
  anyOf,
  defineEffect,
  defineKind,
  type Entity,
  field,
  hearing,
  type Kind,
  type Look,
  type Selector,
  sight,
} from "takeback";
import { humanStances } from "takeback/kit";
import type { Job, Sort } from "./buildings/index.ts";
import type { Perk } from "./perks.ts";
import { CAMERA_SIGHT, CREW, SAFES, THIEF_SIGHT } from "./tuning.ts";

export { coin, exit, loot } from "../heist/kinds.ts";

export const SIDE = "crew";

export type Member = Entity & {
  captive: boolean;
  charges: number;
  /** Cash from this building. It counts only if he gets out. */
  bag: number;
  perks: readonly Perk[];
  readonly secret: { steps: readonly number[]; hasSlipped: boolean };
};

const stances = humanStances.extend({
  states: { prowl: { params: { noise: 0, height: 0.9, voluntary: false } } },
});

const senses = [sight({ range: THIEF_SIGHT }), hearing()];

function memberKind<Name extends keyof typeof CREW>(
  name: Name,
  look: Partial<Look>,
  symbol?: string,
): Kind<Member, Name> {
  const steps: number[] = [];
  return defineKind(name, {
    ...(symbol && { symbol }),
    player: true,
    side: SIDE,
    points: CREW[name].points,
    // Whoever is left behind waits there for the next building.
    offBoard: "own",
    senses,
    stances,
    // One who flees must not be stopped by a second guard, which no player can foresee.
    halts: ({ stance }) => stance !== "run",
    fields: {
      captive: field.public(false),
      charges: field.own(CREW[name].charges),
      bag: field.own(0),
      perks: field.own<Perk[]>([]),
      steps,
      hasSlipped: false,
    },
    aspects: { intruder: { when: ({ captive }) => !captive } },
    canAct: ({ captive }) => !captive,
    blocks: ({ captive }) => !captive,
    look,
    lookWhen: {
      crouch: { badge: "crouching" },
      prowl: { badge: "prowling" },
      run: { badge: "running" },
      captive: { colour: "#7b8794", badge: name === "prisoner" ? name : "captive" },
    },
  });
}

export const SPECIALISTS = {
  driller: memberKind("driller", { colour: "#f2a541", gear: ["helmet"] }),
  hacker: memberKind("hacker", { colour: "#5dd39e", gear: ["hood"] }),
  grifter: memberKind("grifter", { colour: "#d9a5f0", gear: ["fedora"] }),
  bruiser: memberKind("bruiser", { colour: "#4fc3f7", gear: ["headband"] }),
};

/** He stands in for a specialist who is held. In a level he marks a start. */
export const rookie = memberKind("rookie", { colour: "#9db4c0", gear: ["mask"] }, "@");

export const prisoner = memberKind("prisoner", { colour: "#f5e06b" });

export const specialist = anyOf("Specialist", Object.values(SPECIALISTS));
export const thief = anyOf("Thief", [specialist, rookie]);
export const freeThief = thief.where(({ captive }) => !captive, "free Thief");

/** The thieves, and the prisoner of a rescue. */
export const member = anyOf("Thief", [thief, prisoner]);
export const freeMember = member.where(({ captive }) => !captive, "free Thief");

export function thiefWith(perk: Perk): Selector<Member> {
  return thief.where(({ perks }) => perks.includes(perk));
}

export const disguised = defineEffect("disguised", {
  help: "Guards, cameras and the courier do not see him. Dogs and tripwires are not fooled.",
  icon: "disguise",
  look: { colour: "#c96a6a", gear: ["cap"] },
});

export const robbed = defineEffect("robbed", { help: "His pockets are empty.", icon: "$" });

export const breaker = defineKind("breaker", {
  symbol: "b",
  known: true,
  blocks: true,
  fields: { off: field.public(false) },
  look: { shape: "gem", colour: "#6fc3ff" },
  lookWhen: { off: { shape: "box", colour: "#55607a" } },
});

type Safe = Entity & { open: boolean; value: number };

function safeKind<Name extends keyof typeof SAFES>(
  name: Name,
  label: string,
  symbol?: string,
): Kind<Safe, Name> {
  const { value } = SAFES[name];
  return defineKind(name, {
    label,
    ...(symbol && { symbol }),
    known: true,
    blocks: true,
    height: 0.9,
    fields: { open: field.public(false), value: field.public(value) },
    look: { shape: "box", colour: "#c9a24a", badge: `$${value}` },
    lookWhen: { open: { colour: "#55607a", badge: "" } },
  });
}

export const SAFE_KINDS = {
  cashBox: safeKind("cashBox", "Cash box"),
  safe: safeKind("safe", "Safe", "$"),
  strongbox: safeKind("strongbox", "Strongbox"),
};

export const safe = anyOf("Safe", Object.values(SAFE_KINDS));
export const shutSafe = safe.where(({ open }) => !open);

/** Where the courier was as the turn began. This and the next are pads, which the client points to when they are out of view. */
export const trail = defineKind("trail", {
  label: "Courier's trail",
  look: { shape: "pad", colour: "#f5e06b" },
});

/** These lie under a captive thief, and under the prisoner. */
export const beacon = defineKind("beacon", {
  label: "Captive",
  side: SIDE,
  look: { shape: "pad", colour: "#ff9d7a" },
});
export const cell = defineKind("cell", { side: SIDE, look: { shape: "pad", colour: "#f5e06b" } });

export const marker = anyOf("Marker", [trail, beacon, cell]);

/** A camera that the hacker has turned. */
export const eye = defineKind("eye", {
  label: "Turned camera",
  side: SIDE,
  blocks: true,
  senses: [sight({ range: CAMERA_SIGHT })],
  look: { shape: "lens", colour: "#5dd39e" },
});

export const smoke = defineKind("smoke", {
  opaque: true,
  fields: { lastTurn: field.public(0) },
  look: { shape: "disc", colour: "#aab3c4" },
});

export const fence = defineKind("fence", {
  symbol: "F",
  blocks: true,
  look: { shape: "figure", colour: "#8a6246", gear: ["fedora", "apron"], badge: "The fence" },
});

const jobs: Job[] = [];
const sorts: Sort[] = [];

/** How a level tells the rules its building's name and, if it is the first, the order of jobs and buildings. It is read and removed before anyone sees it. */
export const contract = defineKind("contract", { fields: { building: "The building", jobs, sorts } });
