/** `usable`: what a screen shows of `options`, for a fraction of the work. */
import type { Json } from "../json.ts";
import type { Choice } from "./choice.ts";
import type { CommandData } from "./frame.ts";
import type { CommandInfo } from "./game-info.ts";

/** What an actor can do now: at all, or to one entity. */
export interface Usable {
  /** The types that have an option, in the game's order. Of an entity, those that take it as their first input. */
  readonly types: readonly string[];
  /** Where he can walk: the targets of the game's first command that starts with a node. Of an entity, none. */
  readonly nodes: readonly number[];
}

/** What can be given for the first input that a command lacks. */
export interface NextInput {
  /** Its name. Null if the command lacks none. */
  readonly input: string | null;
  /** Each leads to a command that would be accepted. */
  readonly values: readonly Json[];
  /** For a choice or an entity off the board: all on offer, also those that are not among the `values` just now. */
  readonly choices: readonly Choice[];
  /** Whether a limit was reached, so that there may be more. */
  readonly cut: boolean;
}

/**
 * What `whyNot` is asked about: a command with no legal use, perhaps with some of its `inputs` given, or an entity to
 * which nothing can be done.
 */
export type Subject =
  | { readonly type: string; readonly inputs?: Readonly<Record<string, Json>> | undefined }
  | { readonly on: string };

/** The refusal that says best why. */
export interface Reason {
  /** The command that was refused. */
  readonly command: CommandData;
  readonly code: string;
  readonly message: string;
}

/** The command that a click on bare ground stands for. */
export function walkAmong(commands: readonly CommandInfo[]): CommandInfo | undefined {
  return commands.find(({ inputs, seatKind }) => inputs[0]?.target === "node" && seatKind === undefined);
}

/** The same answer, worked out from all of an actor's options. */
export function usableFrom(
  commands: readonly CommandInfo[],
  options: readonly CommandData[],
  on?: string,
): Usable {
  const optionsOf = (info: CommandInfo): CommandData[] => options.filter(({ type }) => type === info.type);
  const firstInputs = (info: CommandInfo): unknown[] =>
    optionsOf(info).map((option) => option[info.inputs[0]?.name ?? ""]);
  const isUsable = (info: CommandInfo): boolean =>
    on === undefined
      ? optionsOf(info).length > 0
      : info.inputs[0]?.target === "entity" && firstInputs(info).includes(on);
  const walk = on === undefined ? walkAmong(commands) : undefined;
  return {
    types: commands.filter(isUsable).map(({ type }) => type),
    nodes: [...new Set(walk ? firstInputs(walk) : [])].filter((node) => typeof node === "number"),
  };
}
