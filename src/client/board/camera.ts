/** Which part of the level the board shows. It knows nothing of the page. */
import { sameJson } from "../../../shared/json.ts";
import type { Point } from "../../../shared/space/index.ts";
import { type Progress, StateMachine } from "../../../shared/state-machine/index.ts";
import { type Box, between, contains, distance, grown, holds, within } from "./geometry.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A point of the terrain shows at `origin + point * scale`, in pixels. */
export interface Projection {
  readonly origin: Point;
  readonly scale: number;
}

interface Pose {
  readonly centre: Point;
  /** Pixels to the terrain's unit. */
  readonly scale: number;
}

/** What the camera's states work on. */
interface Rig {
  readonly bounds: Box;
  /** The part of the level that is worth showing: all of it, unless it is being explored. */
  framed: Box;
  size: Size;
  pose: Pose;
  /** The pose that it is easing towards. */
  goal: Pose;
  subject: Point | null;
  /** Of a cutscene: how long it has yet to dwell on its goal, and what comes after it. */
  dwellMs: number;
  nextMode: "follow" | "detached";
}

type Mode = "follow" | "detached" | "cutscene";

/** In pixels to the unit. A level opens whole if it is `legible` so, and otherwise `close`. */
const SCALE = { legible: 24, close: 42, fitAtMost: 72, exploringAtMost: 46, most: 128 } as const;
const MARGIN_UNITS = 0.5;
/** So much of the unknown is shown round what is explored, that it can be picked. */
const FRONTIER_UNITS = 1.5;
/** The share of the board's width and height within which a subject moves without being followed. */
const LEEWAY = 0.5;
const EASE_MS = 130;
const GLANCE_MS = 900;
/** A point nearer than this to the board's edge is not really in view. */
const EDGE_UNITS = 1.5;

const machine = new StateMachine<Rig, Mode>({
  initial: "follow",
  states: {
    follow: {
      execute(rig) {
        if (rig.subject && !isComfortable(rig, rig.subject))
          rig.goal = poseOf(rig, rig.subject, rig.goal.scale);
      },
    },
    detached: {
      enter(rig) {
        rig.goal = rig.pose;
      },
    },
    cutscene: {
      exits: {
        follow: (rig) => isOver(rig) && rig.nextMode === "follow",
        detached: isOver,
      },
    },
  },
});

export class Camera {
  readonly #rig: Rig;
  readonly #progress: Progress<Mode>;
  readonly #listeners = new Set<() => void>();

  constructor(bounds: Box) {
    const pose = { centre: middleOf(bounds), scale: SCALE.close };
    this.#rig = {
      bounds,
      framed: bounds,
      size: { width: 0, height: 0 },
      pose,
      goal: pose,
      subject: null,
      dwellMs: 0,
      nextMode: "detached",
    };
    this.#progress = machine.start(this.#rig);
  }

  get mode(): Mode {
    return this.#progress.state;
  }

  get bounds(): Box {
    return this.#rig.bounds;
  }

  get size(): Size {
    return this.#rig.size;
  }

  get projection(): Projection {
    const { size, pose } = this.#rig;
    const { centre, scale } = pose;
    return { origin: { x: size.width / 2 - centre.x * scale, y: size.height / 2 - centre.y * scale }, scale };
  }

  get visible(): Box {
    const { width, height } = this.#rig.size;
    const { x: left, y: top } = this.toTerrain({ x: 0, y: 0 });
    const { x: right, y: bottom } = this.toTerrain({ x: width, y: height });
    return { left, top, right, bottom };
  }

  toTerrain(pixel: Point): Point {
    const { origin, scale } = this.projection;
    return { x: (pixel.x - origin.x) / scale, y: (pixel.y - origin.y) / scale };
  }

  /** The listener is called when the camera has been told to move; `advance` then moves it. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  resize(size: Size): void {
    const rig = this.#rig;
    const isFirst = rig.size.width === 0;
    const wasWhole = rig.goal.scale === fittingScale(rig);
    rig.size = size;
    if (!isFirst && !wasWhole) return;
    const whole = fittingScale(rig);
    const scale = isFirst && whole < SCALE.legible ? SCALE.close : whole;
    this.#cut(poseOf(rig, rig.subject ?? rig.goal.centre, scale));
  }

  /**
   * Says which part of the level has been explored, or null for all of it. A following camera pans to take in what is new.
   * It keeps its scale, since each change of that paints all the ground again.
   */
  frame(explored: Box | null): void {
    const rig = this.#rig;
    const framed = explored ? within(rig.bounds, grown(explored, FRONTIER_UNITS)) : rig.bounds;
    if (sameJson(framed, rig.framed)) return;
    rig.framed = framed;
    if (rig.size.width === 0 || this.mode !== "follow") return;
    if (!holds(this.visible, framed)) rig.goal = poseOf(rig, rig.subject ?? middleOf(framed), rig.goal.scale);
    this.#announce();
  }

  /** Says where the subject is now. Only a following camera cares. */
  track(subject: Point | null): void {
    this.#rig.subject = subject;
    this.#announce();
  }

  /** Keeps the subject in view from now on, and comes closer if it would be too small to see. */
  follow(): void {
    const rig = this.#rig;
    if (rig.subject && rig.goal.scale < SCALE.legible) rig.goal = poseOf(rig, rig.subject, SCALE.close);
    this.#change("follow");
  }

  /** Travels to a point, and stays there. */
  visit(point: Point): void {
    this.#travel(poseOf(this.#rig, point, Math.max(this.#rig.goal.scale, SCALE.legible)));
  }

  /** Looks at a point that is out of view, and comes back. A camera that the player has taken over stays put. */
  glance(point: Point): void {
    if (this.mode !== "follow" || contains(this.visible, point)) return;
    this.#travel(poseOf(this.#rig, point, this.#rig.goal.scale), GLANCE_MS, "follow");
  }

  overview(): void {
    this.#travel({ centre: middleOf(this.#rig.framed), scale: fittingScale(this.#rig) });
  }

  /** Scrolls just far enough to bring a point well into view. */
  reveal(point: Point): void {
    const rig = this.#rig;
    const { centre, scale } = rig.goal;
    const [across, down] = [rig.size.width / scale / 2, rig.size.height / scale / 2];
    const around = {
      left: point.x - across,
      top: point.y - down,
      right: point.x + across,
      bottom: point.y + down,
    };
    const { left, top, right, bottom } = grown(around, -Math.min(EDGE_UNITS, across, down));
    const nearest = { x: clamp(centre.x, left, right), y: clamp(centre.y, top, bottom) };
    if (distance(nearest, centre) === 0) return;
    const pose = poseOf({ ...rig, framed: rig.bounds }, nearest, scale);
    if (distance(pose.centre, centre) > 0) this.#travel(pose);
  }

  /** Drags the level by some pixels. */
  pan(by: Point): void {
    const { centre, scale } = this.#rig.pose;
    this.#steer({ x: centre.x - by.x / scale, y: centre.y - by.y / scale }, scale);
  }

  /** Zooms so that what is under a pixel stays there; by default the middle one. */
  zoom(factor: number, around?: Point): void {
    const { pose } = this.#rig;
    const least = Math.min(fittingScale({ ...this.#rig, framed: this.bounds }), SCALE.legible);
    const scale = clamp(pose.scale * factor, least, SCALE.most);
    const anchor = around ? this.toTerrain(around) : pose.centre;
    this.#steer(between(anchor, pose.centre, pose.scale / scale), scale);
  }

  /** Returns true while it is still moving. */
  advance(elapsedMs: number): boolean {
    const rig = this.#rig;
    machine.execute(this.#progress, rig);
    rig.pose = eased(rig.pose, rig.goal, 1 - Math.exp(-elapsedMs / EASE_MS));
    if (rig.pose === rig.goal) rig.dwellMs -= elapsedMs;
    const before = this.mode;
    machine.react(this.#progress, rig);
    return (
      rig.pose !== rig.goal || this.mode === "cutscene" || (this.mode === "follow" && before !== "follow")
    );
  }

  #travel(goal: Pose, dwellMs = 0, nextMode: Rig["nextMode"] = "detached"): void {
    Object.assign(this.#rig, { goal, dwellMs, nextMode });
    this.#change("cutscene");
  }

  #steer({ x, y }: Point, scale: number): void {
    const { left, top, right, bottom } = this.bounds;
    this.#cut({ centre: { x: clamp(x, left, right), y: clamp(y, top, bottom) }, scale });
    this.#change("detached");
  }

  #cut(pose: Pose): void {
    this.#rig.pose = pose;
    this.#rig.goal = pose;
  }

  #change(mode: Mode): void {
    machine.change(this.#progress, this.#rig, mode);
    this.#announce();
  }

  #announce(): void {
    for (const listener of this.#listeners) listener();
  }
}

function isOver({ pose, goal, dwellMs }: Rig): boolean {
  return pose === goal && dwellMs <= 0;
}

/** As nearly centred on a point as it can be without showing much beyond what is framed. A point outside that is taken in. */
function poseOf({ bounds, framed, size }: Rig, point: Point, scale: number): Pose {
  const along = (value: number, low: number, high: number, pixels: number): number => {
    const inset = pixels / scale / 2 - MARGIN_UNITS;
    return low + inset > high - inset ? (low + high) / 2 : clamp(value, low + inset, high - inset);
  };
  const kept = ({ x, y }: Point, { left, top, right, bottom }: Box): Point => ({
    x: along(x, left, right, size.width),
    y: along(y, top, bottom, size.height),
  });
  // Room that is left over goes to the unknown, and not to the void round the level.
  return { centre: kept(contains(framed, point) ? kept(point, framed) : point, bounds), scale };
}

function isComfortable({ goal: { centre, scale }, size }: Rig, { x, y }: Point): boolean {
  const isNear = (units: number, pixels: number): boolean => Math.abs(units) * scale <= (pixels * LEEWAY) / 2;
  return isNear(x - centre.x, size.width) && isNear(y - centre.y, size.height);
}

function fittingScale({ bounds: level, framed: bounds, size }: Rig): number {
  return Math.min(
    size.width / (bounds.right - bounds.left + 2 * MARGIN_UNITS),
    size.height / (bounds.bottom - bounds.top + 2 * MARGIN_UNITS),
    // A first room must not fill the board, or all that is found next would be out of view.
    sameJson(bounds, level) ? SCALE.fitAtMost : SCALE.exploringAtMost,
  );
}

/** A share of the way to the goal, or the goal itself once the rest would not show. */
function eased(from: Pose, goal: Pose, share: number): Pose {
  const centre = between(from.centre, goal.centre, share);
  const scale = from.scale * (goal.scale / from.scale) ** share;
  const arrived = distance(centre, goal.centre) * scale < 0.5 && Math.abs(scale / goal.scale - 1) < 0.002;
  return arrived ? goal : { centre, scale };
}

function middleOf({ left, top, right, bottom }: Box): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
