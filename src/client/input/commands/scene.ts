import { sameJson } from "../../../../shared/json.ts";
import type { Scene } from "../../board/scene.ts";
import { nextInput } from "./aim.ts";
import type { BuilderState } from "./builder-state.ts";
import { canPlan, planned } from "./draft.ts";
import { defaultAim, placeOf, type Situation, targetNodes } from "./targets.ts";

/** What the board should show of the command that is being built. */
export function sceneOf(situation: Situation, { actor, aim, pointer, candidate, menu }: BuilderState): Scene {
  const { game, view, known, terrain } = situation;
  const bare = defaultAim(situation, actor);
  const inHand = canPlan(view) ? (aim ?? bare) : undefined;
  const nodes = inHand
    ? sameJson(inHand.command, bare?.command)
      ? situation.ground
      : targetNodes(situation, inHand)
    : [];
  const wantsGround = inHand !== undefined && nextInput(inHand)?.target === "node";
  const floors = wantsGround ? nodes.filter((node) => terrain.ground(node) === "floor") : [];
  const standing = planned(view, inHand?.command.actor ?? null);
  const place = inHand && placeOf(inHand);
  const answer = candidate?.answer;
  const asked = aim && nextInput(aim);
  const pivot = asked?.target === "facing" ? (place ?? standing?.at) : undefined;
  const facing = asked && candidate?.aim.command[asked.name];
  return {
    game,
    view,
    ground: known,
    selected: view.phase === "over" ? null : actor,
    // Without the node that the actor stands on, its reach would have a hole.
    reach: floors.length > 0 ? [...new Set([...floors, ...(standing ? [standing.at] : [])])] : [],
    targets: wantsGround
      ? nodes.filter((node) => terrain.ground(node) !== "floor")
      : [...nodes, ...(place === undefined ? [] : [place])],
    pointer: menu?.node ?? pointer,
    refused: answer?.ok === false,
    preview: answer?.ok ? answer.marks : [],
    compass: pivot === undefined ? null : { at: pivot, facing: typeof facing === "number" ? facing : null },
  };
}
