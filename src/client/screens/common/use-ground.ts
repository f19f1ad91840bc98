import { useRef } from "preact/hooks";
import { sameJson } from "../../../../shared/json.ts";
import { type GroundFrame, groundOf } from "../../../../shared/protocol/ground.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";

/** The ground of a recorded moment. Each turn or page brings its own copy of a floor, which must not count as another floor. */
export function useGround(still: GroundFrame | undefined, match: Parameters<typeof groundOf>[1]): GroundMap {
  const floor = useRef(still?.floor);
  if (still && !sameJson(still.floor, floor.current)) floor.current = still.floor;
  return groundOf({ floor: floor.current, ground: still?.ground }, match);
}
