import type { Art } from "../../../../shared/protocol/art.ts";
import type { AnimationClock } from "../animation-clock.ts";
import type { Viewport } from "../canvas.ts";
import { type Box, contains, grown, UNIT } from "../geometry.ts";
import type { Label } from "../labels/label.ts";
import type { Pen } from "../pen.ts";
import type { Pictures } from "../pictures.ts";
import type { Scene } from "../scene.ts";
import type { ViewDiff } from "../view-diff.ts";
import { type BoardSetup, pieceSpecsOf } from "./appearance.ts";
import { oneShotsOf } from "./one-shots.ts";
import { Piece, type Timing } from "./piece.ts";

/** How far a piece, its glow and its captions can reach from its centre. */
const REACH_UNITS = 3;

/** Keeps a piece on the board for each spec, from one view to the next. */
export class Pieces {
  readonly #setup: BoardSetup;
  readonly #pictures: Pictures;
  readonly #clock: AnimationClock;
  #pieces = new Map<string, Piece>();

  constructor(setup: BoardSetup, pictures: Pictures, clock: AnimationClock) {
    this.#setup = { ...setup, clips: loadedClips(setup.clips, pictures) };
    this.#clock = clock;
    this.#pictures = pictures;
  }

  show({ game, view, ground, selected }: Scene, diff: ViewDiff, timing: Timing): void {
    const setup = { ...this.#setup, terrain: ground.terrain };
    // A hidden tab draws no frames, so its clips would all play when it is shown again.
    const oneShots = document.hidden ? undefined : oneShotsOf(setup, diff, view);
    const speed = timing.tickMs > 0 ? game.tickMs / timing.tickMs : 1;
    const journeys = new Map(
      diff.cues.flatMap(({ by, mark }) =>
        mark.type === "arc" && mark.manner !== "throw" && mark.manner !== "shot" ? [[by, mark]] : [],
      ),
    );
    const former = this.#pieces;
    this.#pieces = new Map();
    for (const spec of pieceSpecsOf(setup, view, selected)) {
      const piece = former.get(spec.key) ?? new Piece(ground.base, spec, this.#clock);
      piece.update(
        spec,
        journeys.get(spec.key),
        spec.appearance.presence === "planned" ? { ...timing, tickMs: 0 } : timing,
      );
      piece.animate(oneShots?.get(spec.key), speed);
      this.#pieces.set(spec.key, piece);
    }
  }

  /** Returns true while any piece is still on its way. */
  advance(elapsedMs: number): boolean {
    return [...this.#pieces.values()].map((piece) => piece.advance(elapsedMs)).includes(true);
  }

  draw(pen: Pen, viewport: Viewport): void {
    const shown = this.#near(viewport).sort((a, b) => a.depth - b.depth);
    for (const piece of shown) piece.draw(pen, viewport, this.#pictures);
    for (const piece of shown) piece.drawCaptions(pen, viewport);
  }

  labels(pen: Pen, viewport: Viewport): Label[] {
    return this.#near(viewport).flatMap((piece) => piece.labels(pen, viewport));
  }

  bodies(viewport: Viewport): Box[] {
    return this.#near(viewport).flatMap((piece) => piece.body(viewport) ?? []);
  }

  #near({ visible }: Viewport): Piece[] {
    const near = grown(visible, REACH_UNITS);
    return [...this.#pieces.values()].filter(({ at }) => contains(near, { x: at.x / UNIT, y: at.y / UNIT }));
  }
}

/** Without those whose sheet did not arrive, so that the plain sprite or the stock look stands in. */
function loadedClips(clips: Art["clips"] = {}, pictures: Pictures): Art["clips"] {
  return Object.fromEntries(
    Object.entries(clips).flatMap(([subject, all]) => {
      const loaded = all.filter(({ url }) => pictures.has(url));
      return loaded.length > 0 ? [[subject, loaded]] : [];
    }),
  );
}
