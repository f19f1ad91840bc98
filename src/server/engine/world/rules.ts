import { bestSeeker, type Seeker, type Terrain } from "../../../../shared/space/index.ts";
import { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { sharedTerrain } from "../../../../shared/space/terrain/terrain-of.ts";
import type { Game } from "../definition/game.ts";
import type { Kind } from "../definition/kind.ts";
import type { Level } from "../definition/level.ts";

/** Told when a game's own code throws. What it was doing has been rolled back, and the match goes on. */
export type FaultHandler = (error: unknown) => void;

/** The parts of a match that do not change while it is on one floor. */
export class Rules {
  readonly game: Game;
  readonly levelName: string;
  /** As the level began, which a side may not know. Rules read their own state's. */
  readonly terrain: Terrain;
  /** The same, as ground with no changes. */
  readonly ground: GroundMap;
  readonly seeker: Seeker;
  readonly onFault: FaultHandler;
  /** Whether all is worked out afresh on each tick, with no brain asleep. The oracles compare the tuned engine with that. */
  readonly isPlain: boolean;

  constructor(game: Game, level: Level, onFault: FaultHandler, isPlain = false) {
    this.game = game;
    this.terrain = sharedTerrain(level.terrain);
    this.levelName = level.name;
    this.ground = new GroundMap(this.terrain);
    this.seeker = game.levels.get(level.name)?.seeker ?? bestSeeker;
    this.onFault = onFault;
    this.isPlain = isPlain;
  }

  kind(name: string): Kind {
    const kind = this.game.kinds.get(name) ?? this.game.variableKinds.get(name);
    if (kind) return kind;
    throw new Error(`The game "${this.game.name}" has no kind "${name}". Add it to the game's kinds.`);
  }

  checkNode(node: number): void {
    if (Number.isInteger(node) && node >= 0 && node < this.terrain.graph.size) return;
    throw new RangeError(`${node} is not a node of this level.`);
  }
}
