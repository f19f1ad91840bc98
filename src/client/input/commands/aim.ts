import { type Json, sameJson } from "../../../../shared/json.ts";
import type { Card, CommandData } from "../../../../shared/protocol/frame.ts";
import type { CommandInfo, InputInfo } from "../../../../shared/protocol/game-info.ts";

/** A command under construction. Its inputs are given one by one, in the order that the game declares. */
export interface Aim {
  readonly info: CommandInfo;
  readonly command: CommandData;
  /** The card that it was begun from, which has its own words for it. */
  readonly card?: Card;
  /** As it was before the player gave its latest input. */
  readonly previous?: Aim;
}

export function aimOf(info: CommandInfo, actor: string): Aim {
  return { info, command: { type: info.type, actor } };
}

/** Undefined for a card with no command, or with one that is not open in this phase. */
export function aimOfCard(commands: readonly CommandInfo[], card: Card): Aim | undefined {
  const { command } = card;
  const info = commands.find(({ type }) => type === command?.type);
  return command && info && { info, command, card };
}

/** Whether both were begun from the same button, or from cards that do the same. */
export function isSameStart(a: Aim, b: Aim): boolean {
  return a.info.type === b.info.type && sameJson(a.card?.command, b.card?.command);
}

/** Whether an input is picked from a list, and not on the board. */
export function isFromList({ target, offBoard }: InputInfo): boolean {
  return target === "choice" || offBoard === true;
}

/** The input to ask for now; none once the command is complete. */
export function nextInput({ info, command }: Aim): InputInfo | undefined {
  return info.inputs.find((input) => !Object.hasOwn(command, input.name));
}

export function give(aim: Aim, value: Json): Aim {
  const input = nextInput(aim);
  return input ? { ...aim, command: { ...aim.command, [input.name]: value }, previous: aim } : aim;
}

/** By name, the inputs that it has. */
export function inputsGiven({ command: { type, actor, ...inputs } }: Aim): Record<string, Json> {
  return inputs;
}

/**
 * A whole command to preview the aim by. A facing that is yet to come changes neither the way nor the cost,
 * so any will do; with other inputs missing, there is none.
 */
export function sampleOf(aim: Aim, facing: number): CommandData | undefined {
  const input = nextInput(aim);
  if (!input) return aim.command;
  return input.target === "facing" ? sampleOf(give(aim, facing), facing) : undefined;
}

/** The values of the next input that lead to one of the options. */
export function legalValues(aim: Aim, options: readonly CommandData[]): Json[] {
  const input = nextInput(aim);
  if (!input) return [];
  const given = Object.entries(aim.command);
  const values = options
    .filter((option) => given.every(([name, value]) => sameJson(option[name], value)))
    .map((option) => option[input.name]);
  return [...new Set(values)].filter((value) => value !== undefined);
}
