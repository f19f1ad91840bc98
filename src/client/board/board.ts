/**
 * The board draws a scene on a canvas, sounds what has changed in it, and reports nothing: gestures are read in
 * `input/`, and placed through the camera. The screens load it on demand, through this file.
 */

import { sameJson } from "../../../shared/json.ts";
import { type Art, NO_ART } from "../../../shared/protocol/art.ts";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import type { GroundMap } from "../../../shared/space/terrain/ground-map.ts";
import type { View } from "../connection/view.ts";
import { recordingOf, soundsOf } from "../sound/soundtrack.ts";
import { speaker } from "../sound/speaker.ts";
import { AnimationClock } from "./animation-clock.ts";
import type { Camera } from "./camera.ts";
import { BoardCanvas } from "./canvas.ts";
import { Effects } from "./effects.ts";
import { Fog } from "./ground/fog.ts";
import { Ground } from "./ground/ground.ts";
import { arrange } from "./labels/arrange.ts";
import { type OverlaySelectors, PageOverlays } from "./labels/page-overlays.ts";
import { sidestepped } from "./labels/sidestep.ts";
import { Overlay } from "./marks/overlay.ts";
import { loadPictures, type Pictures } from "./pictures.ts";
import { Pieces } from "./pieces/pieces.ts";
import type { Motion, Scene } from "./scene.ts";
import { diffViews, type ViewDiff } from "./view-diff.ts";

export interface BoardOptions {
  /** The board fills this element, and keeps `--origin-x`, `--origin-y` and `--scale` up to date on it. */
  readonly host: HTMLElement;
  /** For its looks. Its pace and commands are taken from each scene. */
  readonly game: GameInfo;
  /** What shows until the first scene. A board is for one floor, and passes over the scenes of any other. */
  readonly ground: GroundMap;
  readonly camera: Camera;
  /** Whether it takes the place of another floor's. */
  readonly fadesIn?: boolean;
  /** What the page lays over the board. It is kept from covering itself and the board's labels. */
  readonly overlays: OverlaySelectors;
  /** The game's own pictures and sounds, and the level's tiles. */
  readonly art?: Art;
  /** Asked whenever something is to move. By default: normal speed, and reduced if the system says so. */
  readonly motion?: () => Motion;
}

const LEAVE_MS = 500;
const FADE_IN_MS = 350;

export class Board {
  readonly #options: BoardOptions;
  readonly #canvas = new BoardCanvas((elapsedMs, nowMs) => this.#animate(elapsedMs, nowMs));
  readonly #clock = new AnimationClock();
  readonly #ground: Ground;
  readonly #fog: Fog;
  readonly #overlay = new Overlay();
  readonly #pieces: Pieces;
  readonly #effects: Effects;
  readonly #pageOverlays: PageOverlays;
  readonly #resizes = new ResizeObserver(() => this.#resize());
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #unsubscribe: () => void;
  readonly #listeners = new AbortController();
  #scene: Scene | null = null;

  static async open(options: BoardOptions): Promise<Board> {
    return new Board(options, await loadPictures(options.art ?? NO_ART));
  }

  private constructor(options: BoardOptions, pictures: Pictures) {
    const { host, game, ground, camera, fadesIn, art: { tiling, sprites, clips } = NO_ART } = options;
    const terrain = ground.base;
    this.#options = options;
    this.#ground = new Ground(ground, tiling, pictures);
    this.#fog = new Fog(ground, camera.bounds);
    this.#pieces = new Pieces({ game, terrain, sprites, clips }, pictures, this.#clock);
    this.#effects = new Effects(terrain);
    this.#pageOverlays = new PageOverlays(host, options.overlays, () => this.#canvas.invalidate());
    this.#unsubscribe = camera.subscribe(() => this.#canvas.invalidate());
    document.addEventListener("visibilitychange", () => this.redraw(), { signal: this.#listeners.signal });
    this.#reducedMotion.addEventListener("change", () => this.redraw(), { signal: this.#listeners.signal });
    host.prepend(this.#canvas.canvas);
    this.#resizes.observe(host);
    if (fadesIn && this.#isMoving) this.#canvas.canvas.animate({ opacity: [0, 1] }, FADE_IN_MS);
  }

  show(scene: Scene): void {
    const { game, view, ground } = scene;
    if (ground.base !== this.#options.ground.base) return;
    const before = this.#scene;
    this.#scene = scene;
    const { speed, reduced } = this.#motion;
    const tickMs = reduced || !before ? 0 : game.tickMs / (game.realTime ? 1 : speed);
    const diff = diffViews(before?.view, view);

    this.#ground.show(ground);
    if (ground !== before?.ground || !sameJson(view.sight, before.view.sight))
      this.#fog.light(ground, view.sight, tickMs);
    if (view !== before?.view || scene.selected !== before.selected) {
      this.#pieces.show(scene, diff, { tickMs, realTime: game.realTime });
    }
    this.#overlay.show(scene);
    if (before && view !== before.view) this.#playDiff(diff, before.view, scene);
    this.#canvas.invalidate();
  }

  /** Draws a frame, in which `motion` is asked again. */
  redraw(): void {
    this.#canvas.invalidate();
  }

  /** Lets what is moving come to rest, fades out, and closes. */
  async leave(): Promise<void> {
    if (this.#scene && this.#isMoving) {
      this.#canvas.canvas.animate({ opacity: [1, 1, 0] }, { duration: LEAVE_MS, fill: "forwards" });
      await new Promise((resolve) => setTimeout(resolve, LEAVE_MS));
    }
    this.close();
  }

  close(): void {
    this.#listeners.abort();
    this.#resizes.disconnect();
    this.#pageOverlays.close();
    this.#unsubscribe();
    this.#canvas.destroy();
    this.#options.host.style.removeProperty("--scale");
  }

  get #isMoving(): boolean {
    return !this.#motion.reduced && !document.hidden;
  }

  get #motion(): Motion {
    return this.#options.motion?.() ?? { speed: 1, reduced: this.#reducedMotion.matches };
  }

  #playDiff(diff: ViewDiff, before: View, scene: Scene): void {
    const { camera, ground, art: { sounds } = NO_ART } = this.#options;
    const { view } = scene;
    // A hidden tab draws no frames, so its effects would pile up and play all at once.
    if (!document.hidden) this.#effects.start(diff, scene);
    // Only while a turn plays out: the board must not slide away under a player who is planning.
    const alarm = diff.notices.findLast(({ tone, at }) => tone === "danger" && at !== null)?.at ?? null;
    if (alarm !== null && view.phase === "resolve" && !this.#motion.reduced)
      camera.glance(ground.base.graph.position(alarm));
    for (const { voice, event } of soundsOf(before, view, diff)) {
      const url = recordingOf(sounds, { voice, event });
      if (url) void speaker.playRecording(url, voice);
      else speaker.play(voice);
    }
  }

  #resize(): void {
    const { host, camera } = this.#options;
    const size = { width: host.clientWidth, height: host.clientHeight };
    if (size.width === 0 || size.height === 0) return;
    camera.resize(size);
    this.#canvas.resize(size);
  }

  #animate(elapsedMs: number, nowMs: number): number {
    const { host, camera } = this.#options;
    const motion = this.#motion;
    this.#clock.beginFrame(nowMs, motion.reduced || document.hidden);
    const moving = [
      camera.advance(motion.reduced ? Infinity : elapsedMs),
      this.#fog.advance(elapsedMs),
      this.#pieces.advance(elapsedMs),
      this.#effects.advance(elapsedMs, motion),
    ];

    const { pen } = this.#canvas;
    const viewport = this.#canvas.begin(camera);
    const unfinished = this.#ground.draw(pen, viewport, this.#clock);
    this.#fog.draw(pen, viewport);
    this.#overlay.draw(pen, viewport, "under");
    this.#pieces.draw(pen, viewport);
    this.#overlay.draw(pen, viewport, "over");
    this.#effects.draw(pen, viewport, motion);

    const { origin, scale } = camera.projection;
    host.style.setProperty("--origin-x", `${origin.x}px`);
    host.style.setProperty("--origin-y", `${origin.y}px`);
    host.style.setProperty("--scale", `${scale}px`);
    const words = [...this.#pieces.labels(pen, viewport), ...this.#overlay.labels(pen, viewport)];
    const bodies = this.#pieces.bodies(viewport);
    // Only now, since the page's overlays follow those properties.
    arrange(pen, camera, this.#pageOverlays, [
      ...words.map((label) => sidestepped(label, bodies)),
      ...this.#effects.labels(pen, viewport, motion),
    ]);
    return unfinished || moving.includes(true) ? 0 : this.#clock.waitMs;
  }
}
