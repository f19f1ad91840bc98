/** The entities of a level's diagram. */
import type { Graph } from "../../../../shared/space/index.ts";
import type { Game } from "../../engine/definition/game.ts";
import type { Placement } from "../../engine/definition/level.ts";
import type { Media } from "../art/media.ts";
import { badge, COLOURS, escaped, tag } from "./diagram-tags.ts";

/** A kind with a picture is drawn as on the board. Of the others, a thing that has a height is square. */
export function thingsOf(
  placements: readonly Placement[],
  graph: Graph,
  game: Game | undefined,
  pictures: ReadonlyMap<string, Media>,
): string[] {
  const used = [...pictures].filter(([name]) => placements.some(({ kind }) => kind === name));
  const ids = new Map(used.map(([name], index) => [name, `sprite${index}`]));
  const images = used.map(([name, { type, bytes, width, height }]) => {
    const size = { width: 1, height: height / width };
    const href = `data:${type};base64,${bytes.toString("base64")}`;
    return tag("image", { id: ids.get(name), x: -0.5, y: 0.5 - size.height, ...size, href });
  });
  const things = placements.map(({ kind: name, at }) => {
    const [id, kind, point] = [ids.get(name), game?.kinds.get(name), graph.position(at)];
    if (id) return tag("use", { href: `#${id}`, x: point.x, y: point.y }, tag("title", {}, escaped(name)));
    const text = kind?.symbol ?? [...name].slice(0, 2).join("");
    const shape = kind && !kind.isActor && kind.height > 0 ? "square" : "round";
    return badge(point, 0.4, kind?.look.colour ?? COLOURS.thing, "#000", text, name, shape);
  });
  return [tag("defs", {}, images.join("")), ...things];
}
