import { bearing, turnBetween } from "../../../shared/space/index.ts";
import type { Sense } from "../engine/brain.ts";

interface SightOptions {
  /** In a straight line. */
  readonly range: number;
  /** The cone's whole width. All round by default. */
  readonly coneDegrees?: number;
}

/** Line of sight, cut by walls and by whatever is opaque. All-round sight of one range is symmetric. */
export function sight({ range, coneDegrees = 360 }: SightOptions): Sense {
  if (!(range >= 0 && coneDegrees >= 0))
    throw new RangeError("The range and cone of sight must be 0 or more.");
  return {
    covers({ at, vantage, facing }, { terrain, opaque }) {
      const lookFrom = (origin: number): number[] => {
        const lit = terrain.sight(origin, range, opaque);
        if (coneDegrees >= 360) return lit;
        return lit.filter(
          (node) => Math.abs(turnBetween(facing, bearing(terrain.graph, origin, node))) <= coneDegrees / 2,
        );
      };
      return vantage === null ? lookFrom(at) : [...lookFrom(at), ...lookFrom(vantage)];
    },
  };
}

interface HearingOptions {
  /** How much range a sound must have left on arrival. At 0, the default, all that arrives is heard. */
  readonly threshold?: number;
}

export function hearing({ threshold = 0 }: HearingOptions = {}): Sense {
  return { hears: (rangeLeft) => rangeLeft >= threshold };
}
