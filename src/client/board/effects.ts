/** What shows for a moment and is gone: noise rings, shots, the trail of a dash, the ends of a blink. */
import type { Cue } from "../../../shared/protocol/frame.ts";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import type { Point, Terrain } from "../../../shared/space/index.ts";
import type { Viewport } from "./canvas.ts";
import { alongArc, artCentre, between, DOWN, ORIGIN, shifted, UNIT } from "./geometry.ts";
import type { Label } from "./labels/label.ts";
import { isCreature, lookOf } from "./looks.ts";
import { faded, INK, PAPER, TONES } from "./palette.ts";
import {
  block,
  drawText,
  fill,
  glow,
  isolated,
  measure,
  oval,
  type Pen,
  polyline,
  solid,
  stroke,
} from "./pen.ts";
import type { Motion, Scene } from "./scene.ts";
import { type EntityChange, lossOf, type ViewDiff } from "./view-diff.ts";

interface Effect {
  /** At normal speed. */
  readonly durationMs: number;
  /** With reduced motion it stands still at this progress. Without one, it is only decoration and is left out. */
  readonly still?: number;
  draw?(pen: Pen, progress: number, viewport: Viewport): void;
  label?(pen: Pen, progress: number, viewport: Viewport): Label;
}

const SPARK = "#bfe6ff";
const RINGS = 3;
const PUFFS = 7;

export class Effects {
  readonly #terrain: Terrain;
  #playing: { readonly effect: Effect; elapsedMs: number }[] = [];

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
  }

  start({ cues, changes, departed }: ViewDiff, { game, view }: Scene): void {
    const effects = [
      ...cues.flatMap((cue) => this.#effectsOf(cue, cue.by !== null && view.actors.includes(cue.by))),
      ...changes.flatMap((change) => this.#lossOf(game, change)),
      ...departed
        .filter((entity) => isCreature(lookOf(game, entity).shape))
        .map(({ at }) => dust(artCentre(this.#terrain, at))),
    ];
    this.#playing.push(...effects.map((effect) => ({ effect, elapsedMs: 0 })));
  }

  /** Returns true if any is still playing. */
  advance(elapsedMs: number, { speed }: Motion): boolean {
    for (const each of this.#playing) each.elapsedMs += elapsedMs * speed;
    this.#playing = this.#playing.filter(({ effect, elapsedMs }) => elapsedMs < effect.durationMs);
    return this.#playing.length > 0;
  }

  draw(pen: Pen, viewport: Viewport, motion: Motion): void {
    for (const { effect, progress } of this.#showing(motion))
      isolated(pen, () => effect.draw?.(pen, progress, viewport));
  }

  labels(pen: Pen, viewport: Viewport, motion: Motion): Label[] {
    return this.#showing(motion).flatMap(
      ({ effect, progress }) => effect.label?.(pen, progress, viewport) ?? [],
    );
  }

  #showing({ reduced }: Motion): { effect: Effect; progress: number }[] {
    return this.#playing.flatMap(({ effect, elapsedMs }) => {
      const progress = reduced ? effect.still : elapsedMs / effect.durationMs;
      return progress === undefined ? [] : [{ effect, progress }];
    });
  }

  /** The whole view fades or narrows only for the player's own actors. */
  #effectsOf({ mark }: Cue, isOwn: boolean): Effect[] {
    if (mark.type === "noise") return [rings(artCentre(this.#terrain, mark.at), mark.range * UNIT)];
    if (mark.type !== "arc") return [];
    const [from, to] = [artCentre(this.#terrain, mark.from), artCentre(this.#terrain, mark.to)];
    switch (mark.manner) {
      case "blink":
        return [sparks(from, to), ...(isOwn ? [DIMMING] : [])];
      case "dash":
        return [trail(from, to), ...(isOwn ? [vignette(between(from, to, 0.5))] : [])];
      case "shot":
        return [tracer(from, to)];
      case "throw":
        return [missile(from, to, mark.rise)];
      default:
        return [];
    }
  }

  /** A meter that drops by a whole number, as health does, says by how much. */
  #lossOf(game: GameInfo, change: EntityChange): Effect[] {
    const loss = lossOf(game, change);
    const isBlow = Number.isInteger(loss) && loss > 0 && !game.realTime;
    return isBlow ? [caption(artCentre(this.#terrain, change.after.at), `−${loss}`)] : [];
  }
}

function rings({ x, y }: Point, radius: number): Effect {
  return {
    durationMs: 900,
    still: 0.55,
    draw(pen, progress) {
      for (let ring = 0; ring < RINGS; ring++) {
        const age = progress * 1.4 - ring * 0.2;
        if (age <= 0 || age >= 1) continue;
        stroke(
          pen,
          oval(x, y, radius * (1 - (1 - age) ** 2)),
          faded(TONES.warning, 0.9 * (1 - age)),
          7 - ring * 1.5,
        );
      }
    },
  };
}

/** A light that closes on one place, and opens from the other. */
function sparks(from: Point, to: Point): Effect {
  return {
    durationMs: 480,
    draw(pen, progress) {
      const at = progress < 0.45 ? from : to;
      const width = Math.abs(1 - 2 * progress);
      glow(pen, at, 70, SPARK, 0.8 * (1 - width));
      stroke(pen, oval(at.x, at.y, 8 + 44 * width), faded(SPARK, 1 - width), 4, [2, 12]);
    },
  };
}

const DIMMING: Effect = {
  durationMs: 400,
  draw(pen, progress, { width, height }) {
    pen.resetTransform();
    block(pen, 0, 0, width, height, faded(INK, 0.6 * Math.sin(progress * Math.PI)));
  },
};

function trail(from: Point, to: Point): Effect {
  return {
    durationMs: 420,
    draw(pen, progress) {
      const ends = [between(from, to, progress ** 2), between(from, to, 0.9 - 0.9 * (1 - progress) ** 4)];
      stroke(pen, polyline(ends), faded(SPARK, 0.25 * (1 - progress)), 36);
      stroke(pen, polyline(ends), faded(PAPER, 0.8 * (1 - progress)), 5);
    },
  };
}

function vignette(centre: Point): Effect {
  return {
    durationMs: 620,
    draw(pen, progress, { width, height }) {
      const { x, y } = pen.getTransform().transformPoint(centre);
      const strength = Math.sin(progress * Math.PI);
      const radius = Math.max(width, height) * (0.8 - 0.35 * strength);
      pen.resetTransform();
      const dark = pen.createRadialGradient(x, y, radius * 0.3, x, y, radius);
      dark.addColorStop(0, faded(INK, 0));
      dark.addColorStop(1, faded(INK, 0.92 * strength));
      block(pen, 0, 0, width, height, dark);
    },
  };
}

function tracer(from: Point, to: Point): Effect {
  return {
    durationMs: 380,
    still: 0.3,
    draw(pen, progress) {
      glow(pen, between(from, to, 0.1), 44, TONES.info, 1 - 2 * progress);
      const line = polyline([
        between(from, to, 0.1 + 0.9 * progress ** 2),
        between(from, to, Math.min(1, 0.2 + progress * 4)),
      ]);
      stroke(pen, line, faded(TONES.warning, 0.5 * (1 - progress)), 12);
      stroke(pen, line, faded(PAPER, 1 - progress), 4);
      if (progress > 0.2) glow(pen, to, 56, TONES.warning, 1 - progress);
    },
  };
}

function missile(from: Point, to: Point, rise: number): Effect {
  return {
    durationMs: 300,
    draw(pen, progress) {
      const { x, y } = alongArc(from, to, rise, progress);
      solid(pen, oval(x, y, 8), PAPER);
    },
  };
}

function dust(at: Point): Effect {
  return {
    durationMs: 520,
    draw(pen, progress) {
      for (let puff = 0; puff < PUFFS; puff++) {
        const angle = (2 * Math.PI * puff) / PUFFS;
        const { x, y } = shifted(
          at,
          { x: Math.cos(angle), y: Math.sin(angle) },
          8 + 26 * Math.sqrt(progress),
        );
        fill(pen, oval(x, y - 10 * progress, 14 * (1 - progress)), faded(PAPER, 0.7));
      }
    },
  };
}

function caption(subject: Point, text: string): Effect {
  return {
    durationMs: 1100,
    still: 0.4,
    label: (pen, progress, { signSize }) => ({
      subject,
      at: shifted(subject, DOWN, -56 - 36 * progress),
      size: signSize,
      face: {
        width: measure(pen, text, 30) + 8,
        height: 30,
        draw(pen) {
          pen.globalAlpha = Math.min(1, 4 * (1 - progress));
          drawText(pen, text, ORIGIN, 30, TONES.danger);
        },
      },
    }),
  };
}
