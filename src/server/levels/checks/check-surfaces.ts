/** Whether a game and its levels agree on the names of ground and links. */
import type { TerrainData } from "../../../../shared/space/index.ts";
import { PLAIN_FLOOR, PLAIN_LINK } from "../../../../shared/space/terrain/costs.ts";
import { namesIn } from "../../../../shared/space/terrain/surfaces.ts";
import type { Game } from "../../engine/definition/game.ts";
import { quoted } from "../problems/level-error.ts";
import type { Problems } from "../problems/problems.ts";
import { unknownName } from "../problems/spelling.ts";
import { readableNames } from "../surfaces.ts";

/** A level in code can use any name, but only a declared one is drawn. It throws a RangeError on what is no name. */
export function checkSurfaces(terrain: TerrainData, game: Game, problems: Problems): void {
  const hasCosts = [...game.kinds.values()].some(({ costs }) => costs);
  if (!hasCosts && game.surfaces.size + game.linkKinds.size === 0) return;
  const { surfaces, linkKinds } = namesIn(terrain);
  const sorts = [
    { what: "surface", option: "surfaces", used: surfaces, declared: game.surfaces },
    { what: "link-kind", option: "linkKinds", used: linkKinds, declared: game.linkKinds },
  ];
  for (const { what, option, used, declared } of sorts) {
    for (const name of [...used].filter((each) => !declared.has(each))) {
      const { code, remedy } = unknownName(what, name, declared.keys()).details;
      problems.warn(
        code,
        `${quoted(name)} is not among the game's \`${option}\`, so it is not drawn.`,
        remedy,
      );
    }
  }
}

/** A name that is declared is no typo, even if no level has it yet. */
export function checkCostNames(game: Game, terrains: readonly TerrainData[], problems: Problems): void {
  const priced = [...game.kinds.values()].filter(({ costs }) => costs);
  if (priced.length === 0) return;
  const known = new Set([...game.surfaces.keys(), ...game.linkKinds.keys(), PLAIN_FLOOR, PLAIN_LINK]);
  for (const used of terrains.map(readableNames)) {
    for (const name of [...(used?.surfaces ?? []), ...(used?.linkKinds ?? [])]) known.add(name);
  }
  for (const { name: kind, costs = {} } of priced) {
    for (const name of Object.keys(costs).filter((each) => !known.has(each))) {
      problems.warn(
        "unknown-cost",
        `The kind ${quoted(kind)} has a cost for ${quoted(name)}, which is no level's surface or kind of link.`,
        unknownName("cost", name, known).details.remedy,
      );
    }
  }
}
