/** What actions and gestures do to a camera, on any board. */
import type { Point, Terrain } from "../../../../shared/space/index.ts";
import type { Camera } from "../../board/camera.ts";
import { nodeMeant } from "../../board/geometry.ts";
import type { GestureListener } from "../devices/gestures.ts";
import type { ActionHandlers } from "./actions.ts";

const PAN_PIXELS = 80;
const ZOOM_FACTOR = 1.3;

/** Receives gestures by the node that they mean, or null off the level. */
export interface NodeListener {
  point?(node: number | null): void;
  pick?(node: number | null, unseen: boolean): void;
  cancel?(): void;
}

export function cameraHandlers(camera: Camera): ActionHandlers {
  return {
    panLeft: () => camera.pan({ x: PAN_PIXELS, y: 0 }),
    panRight: () => camera.pan({ x: -PAN_PIXELS, y: 0 }),
    panUp: () => camera.pan({ x: 0, y: PAN_PIXELS }),
    panDown: () => camera.pan({ x: 0, y: -PAN_PIXELS }),
    zoomIn: () => camera.zoom(ZOOM_FACTOR),
    zoomOut: () => camera.zoom(1 / ZOOM_FACTOR),
    follow: () => camera.follow(),
    overview: () => camera.overview(),
  };
}

/** `terrainNow` is asked for each gesture, as the ground may change. */
export function gestureListener(
  terrainNow: () => Terrain,
  camera: Camera,
  nodes: NodeListener,
): GestureListener {
  function nodeUnder(pixel: Point): number | null {
    const terrain = terrainNow();
    const node = nodeMeant(terrain, camera.toTerrain(pixel));
    return node === undefined || terrain.ground(node) === "void" ? null : node;
  }
  return {
    hover: (at) => nodes.point?.(at && nodeUnder(at)),
    tap: (at, unseen) => nodes.pick?.(nodeUnder(at), unseen),
    cancel: () => nodes.cancel?.(),
    pan: (by) => camera.pan(by),
    zoom: (factor, around) => camera.zoom(factor, around),
  };
}
