/**
 * Who acted and who was hit, as far as a change of view shows it. A side is never told which command ran, so this reads
 * what commands leave behind: cues, notices, points and meters.
 */
import { sameJson } from "../../../../shared/json.ts";
import type { EntityFrame } from "../../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../../shared/protocol/game-info.ts";
import { bearing, linksFrom, type Terrain } from "../../../../shared/space/index.ts";
import type { View } from "../../connection/view.ts";
import { lookOf } from "../looks.ts";
import { type EntityChange, lossOf, type ViewDiff } from "../view-diff.ts";

/** The clips that play once. */
export type OneShot = "act" | "hit";

interface Setup {
  readonly game: GameInfo;
  readonly terrain: Terrain;
}

/** In real time a meter may drain by itself. It takes this share of it at once to be a blow. */
const SMALLEST_BLOW = 0.1;

/** By entity. Being hit wins over acting. */
export function oneShotsOf({ game, terrain }: Setup, diff: ViewDiff, view: View): Map<string, OneShot> {
  const { cues, notices, changes } = diff;
  const toldOf = (...types: string[]): string[] =>
    notices.flatMap(({ type, about }) => (about !== null && types.includes(type) ? [about] : []));
  const hit = new Set([
    ...toldOf("hit"),
    ...changes.filter((each) => isHurt(game, each)).map(({ after }) => after.id),
  ]);
  const acted = [
    // The kit's attack announces a miss about the attacker.
    ...toldOf("act", "missed"),
    ...cues.flatMap(({ by, mark }) =>
      by !== null && mark.type === "arc" && (mark.manner === "shot" || mark.manner === "throw") ? [by] : [],
    ),
    ...changes.flatMap(({ before, after }) => (before.holder === null ? (after.holder ?? []) : [])),
    ...spenders(terrain, diff),
    ...strikers(terrain, diff, view, hit),
  ];
  return new Map<string, OneShot>([
    ...acted.map((id) => [id, "act"] as const),
    ...[...hit].map((id) => [id, "hit"] as const),
  ]);
}

function isHurt(game: GameInfo, change: EntityChange): boolean {
  const { before, after } = change;
  if (after.fields.stunned === true && before.fields.stunned !== true) return true;
  const max = lookOf(game, after).meter?.max ?? 0;
  const loss = lossOf(game, change);
  return loss > 0 && (!game.realTime || loss >= max * SMALLEST_BLOW);
}

/** The side's own actors that paid points for something other than a step or a turn on the spot. */
function spenders(terrain: Terrain, { changes, departed }: ViewDiff): string[] {
  const altered = changes.filter(({ before, after }) => !sameJson(before.fields, after.fields));
  const touched = [...altered.map(({ after }) => after), ...departed];
  return changes.flatMap(({ before, after }) => {
    if (after.seat === null || after.points >= before.points || after.at !== before.at) return [];
    // One that can no longer act is shown without points, though it has spent none.
    const gainsState = Object.keys(after.fields).some(
      (name) => after.fields[name] === true && !before.fields[name],
    );
    if (after.points === 0 && gainsState) return [];
    const onlyTurns = after.facing !== before.facing && !touched.some(({ at }) => faces(terrain, after, at));
    return onlyTurns ? [] : [after.id];
  });
}

/**
 * Others' points are secret, and a blow at arm's length has no cue. It is put down to an opponent who stands next to the
 * victim and faces it, if there is just one and no shot explains it.
 */
function strikers(terrain: Terrain, diff: ViewDiff, { entities }: View, hit: ReadonlySet<string>): string[] {
  const fallen = diff.departed.filter(({ seat }) => seat !== null);
  const shotAt = diff.cues.flatMap(({ mark }) => (mark.type === "arc" ? [mark.to] : []));
  const moved = new Set(
    diff.changes.flatMap(({ before, after }) => (before.at === after.at ? [] : [after.id])),
  );
  const victims = [...entities.filter(({ id }) => hit.has(id)), ...fallen];
  return victims.flatMap(({ at, side }) => {
    if (shotAt.includes(at)) return [];
    const [suspect, another] = entities.filter(
      (each) =>
        each.side !== null &&
        each.side !== side &&
        !each.remembered &&
        !moved.has(each.id) &&
        faces(terrain, each, at),
    );
    return suspect?.seat === null && !another ? [suspect.id] : [];
  });
}

/** Whether a node is an entity's own, or the next one straight ahead. */
function faces({ graph }: Terrain, { at, facing }: EntityFrame, node: number): boolean {
  return at === node || (bearing(graph, at, node) === facing && linksFrom(graph, at).has(node));
}
