/** What a game declares about named ground and kinds of link: how levels write them, and how they look. */
import { capitalised } from "../../../../shared/capitalised.ts";
import { PLAIN_FLOOR, PLAIN_LINK } from "../../../../shared/space/terrain/costs.ts";
import type { LinkLook, SurfaceLook } from "../../../../shared/space/terrain/data.ts";

export interface SurfaceOptions extends Partial<Omit<SurfaceLook, "name">> {
  /** The character that stands for it in ASCII levels. */
  readonly symbol?: string;
}

export type LinkOptions = Partial<Omit<LinkLook, "name">>;

export interface Surface {
  readonly symbol: string | undefined;
  readonly look: SurfaceLook;
}

interface Declarations {
  readonly name: string;
  readonly kinds: readonly { readonly name: string; readonly symbol: string | undefined }[];
  readonly surfaces?: Readonly<Record<string, SurfaceOptions>>;
  readonly linkKinds?: Readonly<Record<string, LinkOptions>>;
}

type Pattern = SurfaceLook["pattern"];

/** Each with its colour. A surface whose options and name suggest none gets the first that no other has. */
const PATTERNS: ReadonlyMap<Pattern, string> = new Map([
  ["dots", "#a39468"],
  ["stripes", "#7d6f94"],
  ["checks", "#8a7f78"],
  ["grass", "#6c8a5e"],
  ["rocks", "#777b86"],
  ["hills", "#96845c"],
  ["trees", "#3f6b4a"],
  ["waves", "#3f6c9e"],
  ["road", "#8c8577"],
  ["cracks", "#b08a5a"],
  ["planks", "#7f7374"],
  ["marble", "#787f98"],
  ["carpet", "#5d7886"],
  ["tiles", "#6f8394"],
]);
const SUGGESTED: readonly (readonly [Pattern, RegExp])[] = [
  ["trees", /forest|woods|jungle|tree/i],
  ["hills", /hill|mountain/i],
  ["waves", /water|river|lake|^sea$|ocean/i],
  ["road", /^road|street/i],
  ["rocks", /rock|rubble/i],
  ["grass", /grass|plain|meadow/i],
];
const LINES: readonly LinkLook["line"][] = ["solid", "dashed", "dotted", "double", "ties"];
const LINE_COLOURS = ["#f0d77b", "#7fd6a4", "#8fbcff", "#f29bc4", "#d8dce8", "#c9a2ff", "#f5a86b"];

export function groundOf(game: Declarations): {
  surfaces: Map<string, Surface>;
  linkKinds: Map<string, LinkLook>;
} {
  const [surfaces, links] = [Object.entries(game.surfaces ?? {}), Object.entries(game.linkKinds ?? {})];
  checkGround(game, surfaces, links);
  const patterns = new Map(surfaces.map(([name, { pattern }]) => [name, pattern]));
  for (const [name, own] of patterns) {
    const [suggested] = SUGGESTED.find(([, words]) => words.test(name)) ?? [];
    // Two waters must differ by more than colour.
    if (own === undefined && ![...patterns.values()].includes(suggested)) patterns.set(name, suggested);
  }
  const nextPattern = dealer([...PATTERNS.keys()], [...patterns.values()]);
  const nextLine = dealer(
    LINES,
    links.map(([, { line }]) => line),
  );
  const nextColour = dealer(
    LINE_COLOURS,
    links.map(([, { colour }]) => colour),
  );
  const surfaceOf = (name: string, options: SurfaceOptions): Surface => {
    const { symbol, label = capitalised(name) } = options;
    const pattern = patterns.get(name) ?? nextPattern() ?? "dots";
    return { symbol, look: { name, label, colour: options.colour ?? PATTERNS.get(pattern) ?? "", pattern } };
  };
  const linkOf = (name: string, options: LinkOptions): LinkLook => {
    const { label = capitalised(name), colour = nextColour() ?? "", line = nextLine() ?? "solid" } = options;
    return { name, label, colour, line };
  };
  return {
    surfaces: new Map(surfaces.map(([name, options]) => [name, surfaceOf(name, options)])),
    linkKinds: new Map(links.map(([name, options]) => [name, linkOf(name, options)])),
  };
}

/** Hands out the choices that are not taken, and then all of them over again. */
function dealer<T>(choices: readonly T[], taken: readonly (T | undefined)[]): () => T | undefined {
  const free = choices.filter((choice) => !taken.includes(choice));
  let dealt = 0;
  return () => free.shift() ?? choices[dealt++ % choices.length];
}

function checkGround(
  game: Declarations,
  surfaces: readonly [string, SurfaceOptions][],
  links: readonly [string, LinkOptions][],
): void {
  const fail = (fault: string): never => {
    throw new Error(`The game "${game.name}" ${fault}`);
  };
  const checkChoice = (
    name: string,
    what: string,
    value: string | undefined,
    known: readonly string[],
  ): void => {
    if (value !== undefined && !known.includes(value))
      fail(`gives "${name}" the ${what} "${value}". There is: ${known.join(", ")}.`);
  };
  const names = new Set<string>();
  for (const [name, { colour }] of [...surfaces, ...links]) {
    if (!/^[a-z][a-zA-Z0-9]*$/.test(name))
      fail(
        `cannot call a surface or a kind of link "${name}". Use letters and digits, and begin with a small letter.`,
      );
    if ([PLAIN_FLOOR, PLAIN_LINK, "wall", "void"].includes(name))
      fail(`cannot call a surface or a kind of link "${name}", which has a meaning already. Rename it.`);
    if (names.has(name))
      fail(
        `has a surface and a kind of link named "${name}", which \`costs\` could not tell apart. Rename one.`,
      );
    if (colour !== undefined && !/^#[0-9a-f]{6}$/i.test(colour))
      fail(`gives "${name}" the colour "${colour}". Write it as #rrggbb.`);
    names.add(name);
  }
  for (const [name, { line }] of links) checkChoice(name, "line", line, LINES);
  const owners = new Map(game.kinds.map(({ symbol, name }) => [symbol, name]));
  for (const [name, { symbol, pattern }] of surfaces) {
    checkChoice(name, "pattern", pattern, [...PATTERNS.keys()]);
    if (symbol === undefined) continue;
    if (!/^[^\s\d#=;]$/u.test(symbol))
      fail(`gives "${name}" the symbol "${symbol}". Use one character that is no digit, space, #, = or ;.`);
    if (owners.has(symbol))
      fail(`gives the symbol "${symbol}" to both "${owners.get(symbol)}" and "${name}".`);
    owners.set(symbol, name);
  }
}
