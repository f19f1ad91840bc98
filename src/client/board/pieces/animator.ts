/** Which frame of a game's own art a piece shows. Nothing here draws. */
import type { Clip, ClipName, Sprite } from "../../../../shared/protocol/art.ts";
import type { Region } from "../../../../shared/protocol/picture.ts";
import { turnBetween } from "../../../../shared/space/index.ts";
import type { AnimationClock } from "../animation-clock.ts";
import type { Appearance } from "./appearance.ts";
import type { OneShot } from "./one-shots.ts";

/** A part of a picture, and how it is to be drawn. */
export interface SpriteFrame {
  readonly sprite: Sprite;
  readonly region: Region;
  /** Null for a plain sprite, whose region is the whole picture. */
  readonly clip: ClipName | null;
  readonly mirrored: boolean;
  /** In radians. */
  readonly rotation: number;
}

type Subject = Pick<Appearance, "sprite" | "clips" | "angle" | "presence">;

interface Choice {
  readonly clip: Clip;
  readonly mirrored: boolean;
}

/** A step may end before the next tick arrives, and a walker must not stand up in between. */
const WALK_LINGERS_MS = 120;
/** A clip without a facing counts as this far off, so it serves unless another is less than a right angle off. */
const NO_FACING_DEGREES = 89.5;

/** The state of one piece's animation. Loops run on the clock's own time, so no step restarts them. */
export class Animator {
  readonly #clock: AnimationClock;
  #speed = 1;
  #walksUntilMs = -Infinity;
  /** It starts with the board's next frame, since the clock's time is stale while the board sleeps. */
  #oneShot: { readonly name: OneShot; startMs: number | null } | null = null;

  constructor(clock: AnimationClock) {
    this.#clock = clock;
  }

  /** `speed` hastens every clip but standing. */
  update(oneShot: OneShot | undefined, speed: number): void {
    this.#speed = speed;
    if (oneShot) this.#oneShot = { name: oneShot, startMs: null };
  }

  /** Call it in every frame of the board, also for a piece that is not drawn. */
  advance(isWalking: boolean): void {
    const { nowMs, isStopped } = this.#clock;
    if (isWalking) this.#walksUntilMs = nowMs + WALK_LINGERS_MS;
    if (isStopped) this.#oneShot = null;
    else if (this.#oneShot) this.#oneShot.startMs ??= nowMs;
  }

  /** Null without any art. It has the clock wake the board when the frame changes. */
  frameOf(subject: Subject): SpriteFrame | null {
    if (this.#clock.isStopped || subject.presence !== "seen") return stillOf(subject);
    const playing = this.#oneShotFrame(subject) ?? this.#walkFrame(subject);
    if (playing) return playing;
    const standing = choose(subject, "stand");
    return standing ? this.#play(subject, standing, 1) : stillOf(subject);
  }

  #oneShotFrame(subject: Subject): SpriteFrame | null {
    const choice = this.#oneShot && choose(subject, this.#oneShot.name);
    if (!choice) return null;
    const startMs = this.#oneShot?.startMs ?? this.#clock.nowMs;
    const endMs = startMs + (choice.clip.frames.length * choice.clip.frameMs) / this.#speed;
    if (this.#clock.nowMs >= endMs) {
      this.#oneShot = null;
      return null;
    }
    this.#clock.wakeAt(endMs);
    return this.#play(subject, choice, this.#speed, startMs);
  }

  #walkFrame(subject: Subject): SpriteFrame | null {
    const choice = this.#clock.nowMs < this.#walksUntilMs && choose(subject, "walk");
    if (!choice) return null;
    this.#clock.wakeAt(this.#walksUntilMs);
    return this.#play(subject, choice, this.#speed);
  }

  #play(subject: Subject, choice: Choice, speed: number, startMs = 0): SpriteFrame | null {
    const { frames, frameMs } = choice.clip;
    const durationsMs = frames.map(() => frameMs / speed);
    return frameIn(subject, choice, this.#clock.frameOf(durationsMs, startMs));
  }
}

/** The first standing frame; or else the plain sprite; or else the first frame of another clip. */
export function stillOf(subject: Subject): SpriteFrame | null {
  const { sprite, angle } = subject;
  const standing = choose(subject, "stand");
  if (sprite && !standing) {
    const region = { x: 0, y: 0, width: sprite.width, height: sprite.height };
    return { sprite, region, clip: null, mirrored: false, rotation: sprite.turns ? angle : 0 };
  }
  const choice = standing ?? choose(subject, "walk") ?? choose(subject, "act") ?? choose(subject, "hit");
  return choice && frameIn(subject, choice, 0);
}

/** Of the clips with this name and their mirror images, the one that faces most nearly as the piece does. */
function choose({ clips, angle }: Subject, name: ClipName): Choice | null {
  const named = clips.filter((clip) => clip.name === name);
  const choices = [
    ...named.map((clip) => ({ clip, mirrored: false })),
    ...named
      .filter(({ facing, turns }) => facing !== null && !turns)
      .map((clip) => ({ clip, mirrored: true })),
  ];
  const degreesOff = ({ clip: { facing }, mirrored }: Choice): number =>
    facing === null
      ? NO_FACING_DEGREES
      : Math.abs(turnBetween(mirrored ? 180 - facing : facing, (angle * 180) / Math.PI));
  // The sort is stable, so an unmirrored one wins a tie.
  return choices.sort((a, b) => degreesOff(a) - degreesOff(b))[0] ?? null;
}

function frameIn({ angle }: Subject, { clip, mirrored }: Choice, index: number): SpriteFrame | null {
  const region = clip.frames[index];
  const rotation = clip.turns ? angle - ((clip.facing ?? 0) * Math.PI) / 180 : 0;
  return region ? { sprite: clip, region, clip: clip.name, mirrored, rotation } : null;
}
