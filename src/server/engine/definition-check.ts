import type { GameDefinition } from "./game.ts";

export function checkDefinition({ name, version = 1, kinds, levels }: GameDefinition): void {
  const fail = (fault: string): never => {
    throw new Error(`The game "${name}" ${fault}`);
  };
  if (!/^[\w-]{1,100}$/.test(name)) fail("needs a name of letters, digits, _ and - only.");
  if (!Number.isInteger(version) || version < 1) fail("needs a whole number from 1 up as its version.");
  if (Object.keys(levels).length === 0) fail("has no levels.");
  if (!kinds.some((kind) => kind.player)) fail("has no kind for players. Give one `player: true`.");
  for (const [index, kind] of kinds.entries()) {
    const earlier = kinds.slice(0, index);
    if (earlier.some((other) => other.name === kind.name)) fail(`has two kinds named "${kind.name}".`);
    if (kind.symbol !== undefined && earlier.some((other) => other.symbol === kind.symbol)) {
      fail(`has two kinds with the symbol "${kind.symbol}".`);
    }
    const missing = kind.brain?.mentions?.find((wanted) => !kinds.some((other) => other.name === wanted));
    if (missing !== undefined) {
      fail(`has no kind "${missing}", which the brain of "${kind.name}" looks for. Add it to \`kinds\`.`);
    }
    if (kind.player && kind.senses.length === 0) {
      fail(`gives "${kind.name}" no senses, so its player would see nothing. Add \`senses: [sight(...)]\`.`);
    }
  }
}
