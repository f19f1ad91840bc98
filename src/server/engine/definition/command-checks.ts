/** Mistakes that show in a command's definition. Each message names the mistake and its remedy. */

const PARTS_OF_A_COMMAND = new Set(["label", "help", "by", "input", "cost", "steps", "check", "execute"]);

/** What is shown only as a command runs is caught by the planner, which runs each one twice. */
const IMPURITIES: readonly (readonly [pattern: RegExp, remedy: string])[] = [
  [/\bMath\.random\b/, "Roll with chance(odds, onSuccess, onFailure), which a plan shows as odds."],
  [/\b(Date\.now|new Date|performance\.now)\b/, "Count world.turn instead."],
];

export const KEEP_STATE_IN_THE_WORLD = "Keep state in a field of an entity, or in a variable of the match.";

export function checkCommand(definition: {
  readonly label: string;
  readonly input?: Readonly<Record<string, { readonly after?: readonly string[] | undefined }>>;
}): void {
  const { label, input = {} } = definition;
  for (const name of ["type", "actor"]) {
    if (name in input)
      throw new Error(`Every command has "${name}" already. Give that input of "${label}" another name.`);
  }
  const names = Object.keys(input);
  for (const [index, name] of names.entries()) {
    const missing = input[name]?.after?.find((earlier) => !names.slice(0, index).includes(earlier));
    if (missing !== undefined)
      throw new Error(
        `The input "${name}" of "${label}" depends on "${missing}". Put that before it in \`input\`.`,
      );
  }
  for (const [name, part] of Object.entries(definition)) {
    if (!PARTS_OF_A_COMMAND.has(name)) {
      throw new Error(
        `The command "${label}" has a "${name}" of its own, which all matches would share and no undo would restore. ${KEEP_STATE_IN_THE_WORLD}`,
      );
    }
    const code = typeof part === "function" ? String(part).replaceAll(/\/\/.*|\/\*[\s\S]*?\*\//g, "") : "";
    for (const [pattern, remedy] of IMPURITIES) {
      const [found] = pattern.exec(code) ?? [];
      if (found)
        throw new Error(
          `The ${name} of "${label}" uses ${found}, so a match could not be played again. ${remedy}`,
        );
    }
  }
}
