/** What each action and gesture does in a match. Buttons and keys both come through here. */
import type { Point, Terrain } from "../../../shared/space/index.ts";
import type { Camera } from "../board/camera.ts";
import { nodeMeant } from "../board/geometry.ts";
import type { Player } from "../connection/index.ts";
import { type Action, COMMAND_SLOTS, type Perform } from "./actions.ts";
import { canPlan } from "./draft.ts";
import type { GestureListener } from "./gestures.ts";
import type { Planner } from "./planner.ts";

export interface Controlled {
  readonly player: Player;
  readonly terrain: Terrain;
  readonly planner: Planner;
  readonly camera: Camera;
}

const PAN_PIXELS = 80;
const ZOOM_FACTOR = 1.3;

type Effects = Readonly<Record<Exclude<Action, (typeof COMMAND_SLOTS)[number]>, () => unknown>>;

export function performer({ player, planner, camera }: Controlled, showHelp: () => void): Perform {
  const effects: Effects = {
    nextActor: () => planner.cycle(1),
    previousActor: () => planner.cycle(-1),
    cancel: () => planner.cancel(),
    undo: () => planner.report(player.undo()),
    redo: () => planner.report(player.redo()),
    clearPlan() {
      const { actor } = planner.intention;
      return actor !== null && planner.report(player.clear(actor));
    },
    commit: () => player.game.canCommit && planner.report(player.commit()),
    endTurn() {
      const { view } = player;
      if (canPlan(view)) return planner.report(player.endTurn());
      return view.phase === "plan" && view.seats[view.seat]?.ended && planner.report(player.reopenTurn());
    },
    panLeft: () => camera.pan({ x: PAN_PIXELS, y: 0 }),
    panRight: () => camera.pan({ x: -PAN_PIXELS, y: 0 }),
    panUp: () => camera.pan({ x: 0, y: PAN_PIXELS }),
    panDown: () => camera.pan({ x: 0, y: -PAN_PIXELS }),
    zoomIn: () => camera.zoom(ZOOM_FACTOR),
    zoomOut: () => camera.zoom(1 / ZOOM_FACTOR),
    follow: () => camera.follow(),
    overview: () => camera.overview(),
    help: showHelp,
  };
  return (action) => {
    if (!isSlot(action)) return void effects[action]();
    const info = player.game.commands[COMMAND_SLOTS.indexOf(action)];
    if (info) planner.choose(info);
  };
}

export function gestureListener({ terrain, planner, camera }: Controlled): GestureListener {
  function nodeUnder(pixel: Point): number | null {
    const node = nodeMeant(terrain, camera.toTerrain(pixel));
    return node === undefined || terrain.ground(node) === "void" ? null : node;
  }
  return {
    hover: (at) => planner.point(at && nodeUnder(at)),
    tap: (at) => void planner.pick(nodeUnder(at)),
    cancel: () => planner.cancel(),
    pan: (by) => camera.pan(by),
    zoom: (factor, around) => camera.zoom(factor, around),
  };
}

/** Keeps the camera on the selected actor until the returned function is called. */
export function trackSelection({ player, terrain, planner, camera }: Controlled): () => void {
  let followed: string | null = null;
  function track(): void {
    const { actor } = planner.intention;
    // The body, not the ghost: the board must not slide away between two clicks.
    const body = player.view.entities.find(({ id }) => id === actor);
    camera.track(body ? terrain.graph.position(body.at) : null);
    if (actor !== followed) camera.follow();
    followed = actor;
  }
  track();
  return planner.subscribe(track);
}

function isSlot(action: Action): action is (typeof COMMAND_SLOTS)[number] {
  return COMMAND_SLOTS.some((slot) => slot === action);
}
