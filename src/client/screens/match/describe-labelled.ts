import type { CommandData } from "../../../../shared/protocol/frame.ts";
import type { Player } from "../../connection/index.ts";
import type { Labels } from "../../input/commands/choice-labels.ts";
import { inWords } from "../widgets/in-words.ts";
import { describeCommand } from "./describe.ts";

/** A command in words, with each choice by its label. Where that is not known, as for a teammate's, the value is put into words. */
export function describeLabelled(
  { game, view }: Pick<Player, "game" | "view">,
  command: CommandData,
  labels: Labels = {},
): string {
  const inputs = game.commands.find(({ type }) => type === command.type)?.inputs ?? [];
  const chosen = inputs
    .filter(({ name, target }) => target === "choice" && command[name] !== undefined)
    .map(({ name }) => [name, labels[name] ?? inWords(String(command[name]))]);
  return describeCommand(game, view, { ...command, ...Object.fromEntries(chosen) });
}
