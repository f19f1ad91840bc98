/** The numbers that set the game's balance, but for those of its buildings. Sums of money are in dollars, ranges in cells, and costs in action points. */

/** Enough for two thieves to take all their steps one after the other, as they must when their ways cross. */
export const TICKS_PER_TURN = 18;

export const JOBS = 5;

/** How many jobs the crew can leave undone and still go on. */
export const BOTCHES_ALLOWED = 1;

/**
 * `heatPerStep` is how many turns a step of the alarm takes if nothing hastens it. `moreGuards` and `enforcers` are on
 * top of a building's own guards, and `moreCharges` on top of each thief's.
 */
export const DIFFICULTIES = {
  easy: { heatPerStep: 12, moreGuards: 0, enforcers: 0, moreCharges: 1, scoreFactor: 1 },
  normal: { heatPerStep: 10, moreGuards: 1, enforcers: 0, moreCharges: 0, scoreFactor: 1.5 },
  hard: { heatPerStep: 9, moreGuards: 1, enforcers: 1, moreCharges: 0, scoreFactor: 2 },
} as const;

/** What each building has, from the first to the last. */
export const SECURITY = [
  { guards: 1, cameras: 1, tripwires: 0, dogs: 0 },
  { guards: 2, cameras: 1, tripwires: 1, dogs: 0 },
  { guards: 2, cameras: 2, tripwires: 1, dogs: 1 },
  { guards: 3, cameras: 2, tripwires: 2, dogs: 1 },
  { guards: 3, cameras: 3, tripwires: 2, dogs: 1 },
] as const;

/** Who arrives at each step of the alarm. One step after the last, the police end the job. */
export const ALARM_STEPS = [
  { arrivals: ["guard"], hunts: false },
  { arrivals: ["guard"], hunts: false },
  { arrivals: ["enforcer"], hunts: false },
  { arrivals: ["enforcer"], hunts: true },
  { arrivals: ["enforcer", "enforcer"], hunts: true },
] as const;

/** Every so many turns of a hunt, the enforcers are told where a thief is. */
export const HUNT_TURNS = 3;

/** What adds to the alarm's heat, besides the 1 of each turn. Being spotted counts once a turn. */
export const HEAT = { spotted: 1, knockOut: 1, vault: 3, jailbreak: 2, blast: 2, safe: 3 } as const;

export const CREW = {
  driller: { points: 8, charges: 3 },
  hacker: { points: 8, charges: 3 },
  grifter: { points: 8, charges: 3 },
  bruiser: { points: 8, charges: 3 },
  rookie: { points: 7, charges: 2 },
  prisoner: { points: 6, charges: 0 },
} as const;

/** Further than a guard sees, so a thief in the open spots him first. */
export const THIEF_SIGHT = 8;

/** A player with no free thief is sent a rookie after so many turns, and waits as many more for each further one. */
export const ROOKIE_WAIT_TURNS = 3;

/** On his round each takes three fifths as many steps as he has points. */
export const GUARD = { points: 6, sight: 5 } as const;
export const ENFORCER = { points: 8, sight: 6 } as const;
export const CAMERA_SIGHT = 6;

/** `turns` of tailing show the stash, and alarming him loses `setback` of them. */
export const COURIER = { points: 7, sight: 4, turns: 4, setback: 1 } as const;

export const STUN = { turns: 8, odds: 1, alertOdds: 0.85, enforcerPenalty: 0.25 } as const;

/** A safe is the richest sort whose `detour`, in steps, it reaches. */
export const SAFES = {
  cashBox: { detour: 0, value: 100 },
  safe: { detour: 10, value: 200 },
  strongbox: { detour: 22, value: 350 },
} as const;

export const CRACK = { cost: 3, noise: 3 } as const;
export const LOOT_NOISE = 8;

/** What a job pays: `first`, and `rise` more for each after it. */
export const FEE = { first: 300, rise: 50 } as const;

/** On top of the take: for a job done unseen, for winning, and for each specialist who is free at the end. */
export const BONUS = { unseen: 200, win: 1000, specialist: 250 } as const;

export const ABILITIES = {
  drill: { cost: 2, noise: 3 },
  blast: { cost: 2, noise: 9 },
  barricade: { cost: 2 },
  hack: { cost: 2, range: 8 },
  scan: { cost: 1, range: 10 },
  lure: { cost: 3, range: 10, noise: 5 },
  disguise: { cost: 1, turns: 2 },
  bribe: { cost: 1, price: 150 },
  takedown: { cost: 2 },
  dash: { cost: 1, range: 5 },
  smash: { cost: 1, noise: 4 },
} as const;

/** `wins` is how many runs one of the crew must have won for the fence to have it. */
export const GEAR = {
  dart: { price: 150, wins: 0, range: 6 },
  smoke: { price: 100, wins: 0, range: 5, turns: 2 },
  stim: { price: 75, wins: 0, points: 5 },
  plans: { price: 150, wins: 0 },
  battery: { price: 450, wins: 0 },
  jammer: { price: 200, wins: 1, turns: 5 },
  flashbang: { price: 250, wins: 2, range: 5, radius: 2.5, turns: 3, noise: 8 },
} as const;

export const PERKS_DEALT = 3;

export const PERKS = {
  sprinter: { points: 1 },
  safecracker: { cost: 1, payFactor: 1.5 },
  pickpocket: { purse: 75 },
  heavyHand: { turnsFactor: 3 },
  sixthSense: { range: 7 },
  adrenaline: { points: 4 },
  slippery: { turns: 2 },
} as const;
