/** What a generated game is made of. It is plain data, so that fast-check can shrink it and a test can keep it. */
import fc from "fast-check";

const POLICIES = ["together", "alternating", "live", "initiative"] as const;
const SHAPES = ["squares", "diagonals", "hexes", "waypoints"] as const;
const SURFACES = [null, "mud", "road", "pond"] as const;
export const SENSES = ["eyes", "cone", "following", "slow", "ears", "nose", "heat", "trigger"] as const;
export const COMMANDS = [
  "face",
  "wait",
  "swap",
  "stance",
  "open",
  "close",
  "peek",
  "take",
  "throw",
  "leap",
  "blink",
  "dash",
  "shove",
  "shoot",
  "stun",
  "overwatch",
  "summon",
  "build",
  "bolt",
  "sprint",
  "gamble",
] as const;
export const HANDLERS = ["overwatch", "trap", "respawn", "regenerate", "cull"] as const;
export const MECHANISMS = [
  "purse",
  "hand",
  "tokens",
  "reserve",
  "bribe",
  "informer",
  "prompt",
  "effects",
] as const;
export const KINDS = [
  "red",
  "blue",
  "green",
  "guard",
  "rat",
  "camera",
  "wire",
  "door",
  "crate",
  "coin",
  "trap",
] as const;

export interface Piece {
  readonly kind: (typeof KINDS)[number];
  /** Counted round the floor's cells. */
  readonly place: number;
  readonly quarterTurns: number;
  /** The far end of a guard's or a rat's route. */
  readonly goal: number;
}

export interface Recipe {
  readonly seed: number;
  readonly policy: (typeof POLICIES)[number];
  readonly ticks: number;
  readonly shape: (typeof SHAPES)[number];
  readonly width: number;
  readonly height: number;
  /** Cells, counted round the grid. */
  readonly walls: readonly number[];
  /** What entering a cell costs. */
  readonly weight: number;
  /** Surfaces, repeated along the cells, and the kinds of link that go with them. Units and guards pay for each differently. */
  readonly surfaces?: readonly (typeof SURFACES)[number][];
  readonly points: number;
  readonly halts: boolean;
  /** Whether a side without units is out, and whether the outcome then remembers to end the match. */
  readonly ending: "never" | "last side" | "forgets the draw";
  readonly showsIntent: boolean;
  readonly unitSenses: readonly (typeof SENSES)[number][];
  readonly guardSenses: readonly (typeof SENSES)[number][];
  readonly commands: readonly (typeof COMMANDS)[number][];
  readonly handlers: readonly (typeof HANDLERS)[number][];
  readonly mechanisms?: readonly (typeof MECHANISMS)[number][];
  /** The policy of a second phase, which the game is in every other turn. */
  readonly otherPhase?: (typeof POLICIES)[number] | undefined;
  /** Besides one red unit. */
  readonly pieces: readonly Piece[];
  readonly ground?: "changing" | "unexplored" | undefined;
  readonly hasFloors?: boolean;
}

const upTo = (max: number, min = 0): fc.Arbitrary<number> => fc.noBias(fc.integer({ min, max }));

const piece = fc.record<Piece>({
  kind: fc.constantFrom(...KINDS, "red", "blue", "blue", "guard", "guard", "door", "crate"),
  place: upTo(99),
  quarterTurns: upTo(3),
  goal: upTo(99),
});

export const recipes: fc.Arbitrary<Recipe> = fc.noBias(
  fc.record<Recipe>({
    seed: fc.noShrink(upTo(999_999, 1)),
    policy: fc.constantFrom(...POLICIES),
    ticks: upTo(14, 3),
    shape: fc.constantFrom(...SHAPES),
    width: upTo(11, 3),
    height: upTo(7, 1),
    walls: fc.array(upTo(76), { maxLength: 14, size: "max" }),
    weight: fc.constantFrom(1, 1, 0.5, 1.5),
    surfaces: fc.oneof(
      fc.constant([]),
      fc.array(fc.constantFrom(null, ...SURFACES), { maxLength: 7, size: "max" }),
    ),
    points: upTo(8, 2),
    halts: fc.boolean(),
    ending: fc.constantFrom("never", "last side", "forgets the draw"),
    showsIntent: fc.constantFrom(true, true, true, false),
    unitSenses: fc.subarray([...SENSES], { minLength: 1, maxLength: 3 }),
    guardSenses: fc.subarray([...SENSES], { maxLength: 3 }),
    commands: fc.subarray([...COMMANDS], { maxLength: 9 }),
    handlers: fc.subarray([...HANDLERS]),
    mechanisms: fc.oneof({ withCrossShrink: true }, fc.constant([]), fc.subarray([...MECHANISMS])),
    otherPhase: fc.oneof(
      { withCrossShrink: true },
      { weight: 3, arbitrary: fc.constant(undefined) },
      { weight: 1, arbitrary: fc.constantFrom(...POLICIES) },
    ),
    pieces: fc.array(piece, { maxLength: 14, size: "max" }),
    ground: fc.constantFrom(undefined, undefined, "changing", "unexplored"),
    hasFloors: fc.constantFrom(false, false, false, true),
  }),
);
