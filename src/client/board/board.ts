/**
 * The board draws a scene and reports nothing: gestures are read in `input/`, and placed through
 * the camera. This file is the only way in to Pixi, so that the screens can load it on demand.
 */
import type { Renderer } from "pixi.js";
import type { GameInfo } from "../../../shared/protocol/game-info.ts";
import { sameJson } from "../../../shared/protocol/json.ts";
import type { Terrain } from "../../../shared/space/index.ts";
import type { Camera } from "./camera.ts";
import { Ground } from "./ground.ts";
import { Overlay } from "./overlay.ts";
import { Pieces } from "./pieces.ts";
import { Room } from "./room.ts";
import type { Motion, Scene } from "./scene.ts";
import { createRenderer, Stage } from "./stage.ts";

export interface BoardOptions {
  /** The board fills this element, and keeps `--origin-x`, `--origin-y` and `--scale` up to date on it. */
  readonly host: HTMLElement;
  readonly game: GameInfo;
  readonly terrain: Terrain;
  readonly camera: Camera;
  /** Asked whenever something is to move. By default: normal speed, and reduced if the system says so. */
  readonly motion?: () => Motion;
}

export class Board {
  readonly #options: BoardOptions;
  readonly #stage: Stage;
  readonly #ground: Ground | Room;
  readonly #overlay: Overlay;
  readonly #pieces: Pieces;
  readonly #resizes = new ResizeObserver(() => this.#resize());
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #leaveCamera: () => void;
  #scene: Scene | null = null;

  static async open(options: BoardOptions): Promise<Board> {
    return new Board(await createRenderer(), options);
  }

  private constructor(renderer: Renderer, options: BoardOptions) {
    const { host, game, terrain, camera } = options;
    this.#options = options;
    const { data } = terrain;
    this.#ground =
      data.shape === "waypoints" ? new Room(data, camera.bounds) : new Ground(terrain, camera.bounds);
    this.#overlay = new Overlay(terrain);
    this.#pieces = new Pieces(game, terrain);
    this.#stage = new Stage(renderer, (elapsedMs) => this.#animate(elapsedMs));
    this.#stage.world.addChild(this.#ground.root, this.#overlay.root, this.#pieces.root);
    this.#leaveCamera = camera.subscribe(() => this.#stage.invalidate());
    host.prepend(this.#stage.canvas);
    this.#resizes.observe(host);
  }

  show(scene: Scene): void {
    const before = this.#scene;
    this.#scene = scene;
    if (!sameJson(scene.view.sight, before?.view.sight)) this.#ground.light(scene.view.sight);
    if (scene.view !== before?.view || scene.selected !== before.selected) {
      const { speed, reduced } = this.#motion;
      this.#pieces.show(scene, reduced ? 0 : this.#options.game.tickMs / speed);
    }
    this.#overlay.show(scene);
    this.#stage.invalidate();
  }

  close(): void {
    this.#resizes.disconnect();
    this.#leaveCamera();
    this.#stage.destroy();
  }

  get #motion(): Motion {
    return this.#options.motion?.() ?? { speed: 1, reduced: this.#reducedMotion.matches };
  }

  #resize(): void {
    const { host, camera } = this.#options;
    const size = { width: host.clientWidth, height: host.clientHeight };
    if (size.width === 0 || size.height === 0) return;
    camera.resize(size);
    this.#stage.resize(size);
  }

  #animate(elapsedMs: number): boolean {
    const { host, camera } = this.#options;
    const panning = camera.advance(this.#motion.reduced ? Infinity : elapsedMs);
    const walking = this.#pieces.advance(elapsedMs, camera.projection.scale);
    const drawing = this.#ground.reveal(camera.visible);

    const { projection } = camera;
    this.#stage.project(projection);
    host.style.setProperty("--origin-x", `${projection.origin.x}px`);
    host.style.setProperty("--origin-y", `${projection.origin.y}px`);
    host.style.setProperty("--scale", `${projection.scale}px`);
    return panning || walking || drawing;
  }
}
