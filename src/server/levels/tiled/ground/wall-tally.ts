/** Counts the walls that each layer, rule and tile of a map makes. */
import type { WallReport, WallSource } from "../../parsed-level.ts";
import { quoted } from "../../problems/level-error.ts";
import type { Layer } from "../file/tiled-map.ts";

export interface WallCount extends WallSource {
  readonly layer: string;
  /** The tile or the object, as a problem names it. */
  readonly maker: string;
  walls: number;
}

const MOST_LAYERS_LISTED = 12;

export class WallTally {
  readonly #counts: WallCount[] = [];
  readonly #notes: string[] = [];

  note(sentence: string): void {
    this.#notes.push(sentence);
  }

  /** A new count, at 0. */
  count(layer: string, rule: string, maker: string): WallCount {
    const count = { layer, rule, maker, walls: 0 };
    this.#counts.push(count);
    return count;
  }

  report(layers: readonly Layer[]): WallReport {
    const sources = new Map<string, WallSource>();
    for (const { layer, rule, walls } of this.#counts.filter((count) => count.walls > 0)) {
      const key = JSON.stringify([layer, rule]);
      sources.set(key, { layer, rule, walls: walls + (sources.get(key)?.walls ?? 0) });
    }
    const titles = layers
      .slice(0, MOST_LAYERS_LISTED)
      .map(({ title, visible }) => `${quoted(title)}${visible ? "" : " (hidden)"}`);
    const listed = `${titles.join(", ")}${layers.length > titles.length ? ", …" : ""}`;
    const [most] = this.#counts.toSorted((a, b) => b.walls - a.walls);
    const culprit = most && `On the layer ${quoted(most.layer)}, ${most.maker} makes ${most.walls} of them.`;
    return {
      sources: [...sources.values()],
      notes: this.#notes,
      ifNone: `Call their layer "Walls", give their tiles the property "collides", or name the layer with --walls. The layers are: ${listed || "none"}.`,
      ifNearlyAll: `${culprit} If it is no wall, give it or the layer the property "collides" set to false, or name the walls' layer with --walls.`,
    };
  }
}
