import { capitalised } from "../../../../shared/capitalised.ts";
import type { CommandInfo, GameInfo, KindInfo, PhaseInfo } from "../../../../shared/protocol/game-info.ts";
import { CLIENT_LEVELS } from "../../../../shared/protocol/socket.ts";
import type { TurnPolicy } from "../turns/turn-policy.ts";
import type { CommandDefinition } from "./command.ts";
import type { StatusEffect } from "./effect.ts";
import type { Game, GameDefinition } from "./game.ts";
import { botsChoiceOf } from "./game-bots.ts";
import type { Kind } from "./kind.ts";
import { leaderboardInfoOf } from "./leaderboard.ts";
import { lobbyChoicesOf } from "./lobby.ts";
import { isOpenIn } from "./phase.ts";
import { locksFor } from "./progress.ts";

/** All that a client is told about a game. */
export function infoOf(definition: GameDefinition): GameInfo {
  const { name, title, help = [], tutorial = [], tutorialLevel, seats, turns, otherTurns = [] } = definition;
  const { kinds, commands, commandBar, handlers = [], effects = [], phases = {}, progress } = definition;
  const { ground = "fixed", minPlayers = 1, maxPlayers = seats?.length ?? 4 } = definition;
  const lobby = [...lobbyChoicesOf(definition.lobby ?? {}), ...botsChoiceOf(definition)];
  const effectInfos = effects.map(({ name, label, help = "", icon }) => [name, { label, help, icon }]);
  return {
    name,
    title: title ?? capitalised(name),
    help,
    tutorial,
    ...(tutorialLevel !== undefined && { tutorialLevel }),
    achievements: [...new Set(handlers.flatMap(({ awards = [] }) => awards))],
    minPlayers,
    maxPlayers,
    policies: [turns, ...otherTurns].map((policy) => policy.name),
    kinds: Object.fromEntries(kinds.map((kind) => [kind.name, kindInfoOf(kind, effects)])),
    commands: Object.entries(commands).map(([type, command]) => ({
      ...commandInfoOf(type, command, kinds),
      ...placeInBar(type, commandBar),
    })),
    ...turnsInfoOf(turns, new Map(Object.entries(phases)), Object.keys(commands)),
    ...(effects.length > 0 && { effects: Object.fromEntries(effectInfos) }),
    ...(lobby.length > 0 && { lobby }),
    ...(progress?.definition.locks && { locks: locksFor(progress, progress.definition.initial) }),
    ...(definition.leaderboard && { leaderboard: leaderboardInfoOf(definition.leaderboard) }),
    ...(hasSeatFrames(definition) && { clientLevel: CLIENT_LEVELS.extras }),
    ...(ground !== "fixed" && { ground }),
    ...((ground !== "fixed" || definition.nextFloor) && { clientLevel: CLIENT_LEVELS.ground }),
  };
}

export function hasSeatFrames({
  kinds,
  panel,
  turns,
  otherTurns = [],
  phases,
  prompts,
  variables,
}: GameDefinition): boolean {
  return (
    kinds.some(({ offBoard, seatFields }) => offBoard !== undefined || seatFields.length > 0) ||
    [phases, prompts, variables].some((part) => Object.keys(part ?? {}).length > 0) ||
    [turns, ...otherTurns].some(({ rankOf }) => rankOf) ||
    (panel?.length ?? 0) > 1
  );
}

/** What depends on the turn policy that the host chose. */
export function turnsInfoOf(
  turns: TurnPolicy,
  phases: Game["phases"],
  types: readonly string[],
): Pick<GameInfo, keyof PolicyInfo | "phases"> {
  const infos = [...phases].map(([name, phase]): [string, PhaseInfo] => {
    const { label = capitalised(name), help = "" } = phase;
    const commands = types.filter((type) => isOpenIn(phases, name, type));
    return [name, { label, help, commands, ...policyInfoOf(phase.turns ?? turns) }];
  });
  return { ...policyInfoOf(turns), ...(phases.size > 0 && { phases: Object.fromEntries(infos) }) };
}

type PolicyInfo = Pick<GameInfo, "canCommit" | "realTime" | "tickMs">;

function policyInfoOf({ onCommit, realTime, tickMs }: TurnPolicy): PolicyInfo {
  return { canCommit: onCommit !== undefined, realTime, tickMs };
}

function commandInfoOf(
  type: string,
  { label, help = "", by, input = {} }: CommandDefinition,
  kinds: readonly Kind[],
): CommandInfo {
  const inputs = Object.entries(input).flatMap(([name, { picks, optional, offBoard }]) =>
    optional ? [] : [{ name, target: picks, ...(offBoard && { offBoard }) }],
  );
  const isSeats = (name: string): boolean => kinds.some((kind) => kind.name === name && kind.per === "seat");
  const seatKind = by?.kinds.every(isSeats) ? by.kinds[0] : undefined;
  if (seatKind !== undefined) return { type, label, help, inputs, seatKind };
  const named = by?.kinds ?? [];
  const leavesOut = ({ name, player, per }: Kind): boolean => player && !per && !named.includes(name);
  return { type, label, help, inputs, ...(named.length > 0 && kinds.some(leavesOut) && { kinds: named }) };
}

function placeInBar(
  type: string,
  { groups = {}, contextual = [], hidden = [] }: GameDefinition["commandBar"] = {},
): Pick<CommandInfo, "group" | "contextual" | "hidden"> {
  const group = Object.keys(groups).find((label) => groups[label]?.includes(type));
  return {
    ...(group !== undefined && { group }),
    ...(contextual.includes(type) && { contextual: true }),
    ...(hidden.includes(type) && { hidden: true }),
  };
}

function kindInfoOf(
  { label, look, lookWhen, points, per }: Kind,
  effects: readonly StatusEffect[],
): KindInfo {
  const changes = Object.entries(lookWhen).map(([name, change = {}]) => [name, change] as const);
  const looks = effects.flatMap(({ name, look }) => (look ? [[name, look] as const] : []));
  return { label, look, lookWhen: Object.fromEntries([...changes, ...looks]), points, ...(per && { per }) };
}
