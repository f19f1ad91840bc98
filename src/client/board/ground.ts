/**
 * The terrain, at any size. From afar it is one picture; from close by it is drawn as vectors, in
 * chunks that are made as they come into view and dropped again when too many have been.
 */
import { Container, Graphics, Sprite, Texture } from "pixi.js";
import type { Terrain } from "../../../shared/space/index.ts";
import { type Box, overlap, UNIT } from "./geometry.ts";
import { GROUND } from "./palette.ts";
import { drawRelief } from "./relief.ts";
import { drawFloors, drawLight, drawWalls } from "./tiles.ts";

const CHUNK_UNITS = 16;
/** With more chunks than this in view, a node is too small for its details to show. */
const CHUNKS_IN_VIEW = 40;
const CHUNKS_KEPT = 80;
const CHUNKS_PER_FRAME = 4;
const PICTURE_PIXELS = 2048;
const PICTURE_PIXELS_PER_UNIT = 8;

interface Chunk {
  readonly box: Box;
  readonly nodes: number[];
}

export class Ground {
  readonly root = new Container();
  readonly #terrain: Terrain;
  readonly #chunks: readonly Chunk[];
  /** In the order of their last use. */
  readonly #drawn = new Map<Chunk, readonly Graphics[]>();
  readonly #picture: Sprite;
  readonly #floors = new Container({ isRenderGroup: true });
  readonly #light = new Graphics();
  readonly #walls = new Container({ isRenderGroup: true });

  constructor(terrain: Terrain, bounds: Box) {
    this.#terrain = terrain;
    this.#chunks = chunksOf(terrain);
    this.#picture = pictureOf(terrain, bounds);
    this.root.addChild(this.#picture, this.#floors, this.#light, this.#walls);
  }

  light(sight: readonly number[]): void {
    drawLight(this.#light, this.#terrain, sight);
  }

  /** Gets ready to show this part of the terrain. Returns true if it needs another frame to finish. */
  reveal(box: Box): boolean {
    const inView = this.#chunks.filter((chunk) => overlap(chunk.box, box));
    const wanted = new Set(inView.length <= CHUNKS_IN_VIEW ? inView : []);
    const missing = [...wanted].filter((chunk) => !this.#drawn.has(chunk));
    for (const chunk of missing.slice(0, CHUNKS_PER_FRAME)) this.#draw(chunk);
    this.#keep(wanted);

    const unfinished = missing.length > CHUNKS_PER_FRAME;
    this.#picture.visible = unfinished || wanted.size === 0;
    return unfinished;
  }

  #draw(chunk: Chunk): void {
    this.#drawn.set(chunk, [
      this.#floors.addChild(drawFloors(this.#terrain, chunk.nodes)),
      this.#walls.addChildAt(drawRelief(this.#terrain, chunk.nodes), 0),
      this.#walls.addChild(drawWalls(this.#terrain, chunk.nodes)),
    ]);
  }

  #keep(wanted: ReadonlySet<Chunk>): void {
    for (const [chunk, layers] of [...this.#drawn]) {
      for (const layer of layers) layer.visible = wanted.has(chunk);
      if (wanted.has(chunk)) {
        this.#drawn.delete(chunk);
        this.#drawn.set(chunk, layers);
      } else if (this.#drawn.size > CHUNKS_KEPT) {
        this.#drawn.delete(chunk);
        for (const layer of layers) layer.destroy();
      }
    }
  }
}

function chunksOf(terrain: Terrain): Chunk[] {
  const chunks = new Map<string, Chunk>();
  for (let node = 0; node < terrain.graph.size; node++) {
    const { x, y } = terrain.graph.position(node);
    const left = Math.floor(x / CHUNK_UNITS) * CHUNK_UNITS;
    const top = Math.floor(y / CHUNK_UNITS) * CHUNK_UNITS;
    const key = `${left},${top}`;
    // A node's outline and shadow reach past its centre, and so past the chunk.
    const chunk = chunks.get(key) ?? {
      box: { left: left - 1, top: top - 1, right: left + CHUNK_UNITS + 1, bottom: top + CHUNK_UNITS + 1 },
      nodes: [],
    };
    chunk.nodes.push(node);
    chunks.set(key, chunk);
  }
  return [...chunks.values()];
}

function pictureOf(terrain: Terrain, { left, top, right, bottom }: Box): Sprite {
  const longest = Math.max(right - left, bottom - top);
  const scale = Math.min(PICTURE_PIXELS_PER_UNIT, PICTURE_PIXELS / longest);
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil((right - left) * scale);
  canvas.height = Math.ceil((bottom - top) * scale);
  // A quarter of a million small fills are quicker in memory than on the graphics card.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) {
    pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    paint(pen, terrain, "floor", GROUND.floor);
    paint(pen, terrain, "wall", GROUND.wallTop);
  }
  const texture = Texture.from({ resource: canvas, autoGenerateMipmaps: true });
  return new Sprite({ texture, x: left * UNIT, y: top * UNIT, scale: UNIT / scale });
}

function paint(pen: CanvasRenderingContext2D, terrain: Terrain, ground: string, colour: string): void {
  pen.fillStyle = colour;
  for (let node = 0; node < terrain.graph.size; node++) {
    if (terrain.ground(node) !== ground) continue;
    pen.beginPath();
    for (const { x, y } of terrain.outline(node)) pen.lineTo(x, y);
    pen.fill();
  }
}
