import type { GameInfo } from "./game-info.ts";

/** A game's info as it stands in one of its phases: with that phase's turn policy, and only its commands. */
export function infoInPhase(info: GameInfo, name: string | undefined): GameInfo {
  const phase = name === undefined ? undefined : info.phases?.[name];
  if (!phase) return info;
  const { canCommit, realTime, tickMs } = phase;
  const commands = info.commands.filter(({ type }) => phase.commands.includes(type));
  return { ...info, canCommit, realTime, tickMs, commands };
}
