/** `takeback`: all that it takes to define a game. */
// biome-ignore-all assist/source/organizeImports: the surface report keeps this order, wherever a file moves.

export type { CommandData, Outcome, PanelItem } from "../../shared/protocol/frame.ts";
export type { Look } from "../../shared/protocol/game-info.ts";
export type { Json } from "../../shared/json.ts";
export type { Mark, Tone } from "../../shared/protocol/marks.ts";
export { ok, type Refusal, type Reply, refuse } from "../../shared/protocol/reply.ts";
export { StateMachine } from "../../shared/state-machine/index.ts";
export type { Agent, Setting } from "./ai/agent.ts";
export { type EntityVariable, entityVariable } from "./ai/blackboard.ts";
export { lead } from "./ai/lead.ts";
export { type Place, param } from "./ai/blackboard.ts";
export { setLead } from "./ai/lead.ts";
export {
  type Condition,
  condition,
  hasLead,
  inSight,
  not,
  recalls,
  sees,
  sinceLastTurn,
} from "./ai/conditions.ts";
export { eventDriven } from "./ai/event-driven.ts";
export { defineBrain } from "./ai/define-brain.ts";
export { hearing } from "./ai/senses/hearing.ts";
export { cylinder, omniscient, sphere, triggerVolume } from "./ai/senses/shapes.ts";
export { sight } from "./ai/senses/sight.ts";
export { parallel, priority, selector, sequence, weightedRandom } from "./ai/tree/composites.ts";
export { cooldown, invert, repeat, retry, timeout, when } from "./ai/tree/decorators.ts";
export { action, defineTask } from "./ai/tree/leaves.ts";
export { machine } from "./ai/tree/machine.ts";
export type { Task } from "./ai/tree/task.ts";
export type { Aspect } from "./engine/definition/aspect.ts";
export type { Bot, BotSeat } from "./engine/definition/bot.ts";
export { randomBot } from "./engine/definition/random-bot.ts";
export type { Brain, Percept } from "./engine/definition/brain.ts";
export type { Sense } from "./engine/definition/sense.ts";
export type { Status } from "./engine/definition/brain.ts";
export { type CommandDefinition, defineCommand, type StepContext } from "./engine/definition/command.ts";
export type { Entity } from "./engine/world/entity.ts";
export type { Audience } from "./engine/world/announcement.ts";
export { field } from "./engine/definition/field.ts";
export { defineGame } from "./engine/definition/define-game.ts";
export { drawn, type Game, type GameDefinition, lost, won } from "./engine/definition/game.ts";
export { type ImportRule, needsKinds, wallsIn } from "./engine/definition/import-rule.ts";
export { defineKind, type Kind } from "./engine/definition/kind.ts";
export { countStatistic, defineKnowledge, lesson } from "./engine/definition/knowledge.ts";
export {
  ascii,
  type Furniture,
  type Level,
  type LevelSource,
  levelData,
  levelFile,
  levelFolder,
  type Placement,
  type Route,
} from "./engine/definition/level.ts";
export { alternating } from "./engine/turns/alternating.ts";
export { live } from "./engine/turns/live.ts";
export { together } from "./engine/turns/together.ts";
export type { TurnPolicy } from "./engine/turns/turn-policy.ts";
export { anyOf, anything, type Selector, tagged } from "./engine/definition/selector.ts";
export { baseStances } from "./engine/definition/stances.ts";
export { type Inputs, type Situation, type Target, target, type Values } from "./engine/definition/target.ts";
export { defineEvent } from "./engine/definition/topic.ts";
export { events, type Handler, on } from "./engine/definition/handler.ts";
export type { Topic } from "./engine/definition/topic.ts";
export { type Variable, variable } from "./engine/definition/variable.ts";
export type { World } from "./engine/world/world.ts";
export type { Choice } from "../../shared/protocol/choice.ts";
export type { Card, MapWidget, PanelWidget } from "../../shared/protocol/frame.ts";
export type { LeaderboardDefinition } from "./engine/definition/leaderboard.ts";
export type { Score } from "./engine/definition/bot.ts";
export { defineEffect, type StatusEffect } from "./engine/definition/effect.ts";
export type { EntityOf } from "./engine/definition/kind.ts";
export type { Viewer } from "./engine/definition/panel.ts";
export { definePrompt } from "./engine/definition/prompt.ts";
export { searchBot } from "./engine/definition/search-bot.ts";
export { initiative } from "./engine/turns/initiative.ts";
export type { Owner } from "./engine/world/owners.ts";
export type { Cell } from "../../shared/space/terrain/cells.ts";
export { type FloorRequest, generated } from "./engine/definition/level.ts";
export { type DailyTry, dailyOf } from "./engine/definition/daily.ts";
export { type AccountData, defineAccount } from "./engine/definition/account.ts";
export { defineProgress, type Progress } from "./engine/definition/progress.ts";
