/** What a viewpoint shows of a match, in the shapes that clients are sent. Of these, only `RevealedPicture` is given the world. */

import type { EntityFrame, Frame } from "../../../../shared/protocol/frame.ts";
import type { FloorFrame, GroundFrame } from "../../../../shared/protocol/ground.ts";
import { NO_SEAT } from "../../../../shared/protocol/socket.ts";
import type { GroundMap } from "../../../../shared/space/terrain/ground-map.ts";
import { type PanelParts, partsOf, type Viewer } from "../definition/panel.ts";
import { PUBLIC, type View } from "../perception/view.ts";
import type { WorldState } from "../world/world-state.ts";
import { EntityFrames } from "./entity-frames.ts";
import { floorFrameOf, revealedGround } from "./ground-frames.ts";

export type Picture = Pick<Frame, "tick" | "entities" | "sight" | "log" | "cues" | "panel" | "widgets"> &
  GroundFrame;

/** One side's view, without its plan. */
export class SidePicture {
  readonly #side: string;
  readonly #view: View;
  readonly #state: WorldState;
  readonly #entities: EntityFrames;
  readonly #floor: FloorFrame | undefined;
  #last: { readonly time: number; readonly picture: Picture } | undefined;

  constructor(name: string, view: View, viewState: WorldState) {
    this.#side = name;
    this.#view = view;
    this.#state = viewState;
    this.#floor = floorFrameOf(viewState);
    this.#entities = new EntityFrames(
      viewState,
      ({ side, lostAt }) => side !== null && side !== name && lostAt === null,
    );
  }

  /** The very same object, until the view closes a tick or the panel changes. */
  get current(): Picture {
    const { tick, sight, log, cues } = this.#view;
    const { time } = this.#state.clock;
    const last = this.#last?.picture;
    // A panel can tell how long ago something was seen.
    if (last?.tick === tick && this.#last?.time === time) return last;
    const entities = last?.tick === tick ? last.entities : this.#entities.update();
    const { panel, widgets } = panelOf(this.#state, this.#state, this.#side, NO_SEAT, last);
    const isSame = last?.tick === tick && panel === last.panel && widgets === last.widgets;
    const [floor, ground] = [this.#floor, this.#view.store.ground?.patches];
    this.#last = {
      time,
      picture: isSame ? last : { tick, entities, sight, log, cues, panel, widgets, floor, ground },
    };
    return this.#last.picture;
  }
}

/** For a panel that is made once for a side, as it declares no second parameter. It may have one all the same, behind `...args`. */
const NO_VIEWER: Viewer = {
  get side(): never {
    return undeclared();
  },
  get seat(): never {
    return undeclared();
  },
  get draft(): never {
    return undeclared();
  },
};

function undeclared(): never {
  throw new Error(
    "A panel that reads its viewer must name it as its second parameter, with no default: panel(view, viewer).",
  );
}

export function panelOf(
  view: WorldState,
  draft: WorldState,
  side: string,
  seat: number,
  former: PanelParts | undefined,
): PanelParts {
  const { game, onFault } = view.rules;
  const ask = (): ReturnType<NonNullable<typeof game.hooks.panel>> | undefined =>
    game.hooks.panel?.(view.world, game.hasSeatFrames ? { side, seat, draft: draft.world } : NO_VIEWER);
  try {
    return partsOf(
      (side === PUBLIC ? undefined : view.asSeat(seat, () => draft.asSeat(seat, ask))) ?? [],
      former,
    );
  } catch (error) {
    onFault(error);
    return partsOf([], former);
  }
}

/** The ground and every entity as they really are, under the world's ids. */
export class RevealedPicture {
  readonly #real: WorldState;
  readonly #frames: EntityFrames;
  #last: { readonly version: number; readonly entities: readonly EntityFrame[] } | undefined;
  #ground: { readonly real: GroundMap | undefined; readonly patches: GroundFrame["ground"] } | undefined;

  constructor(real: WorldState) {
    this.#real = real;
    this.#frames = new EntityFrames(real, ({ controller }) => controller === "brain");
  }

  get ground(): GroundFrame["ground"] {
    const real = this.#real.store.ground;
    if (this.#ground?.real !== real) this.#ground = { real, patches: revealedGround(this.#real)?.patches };
    return this.#ground?.patches;
  }

  get entities(): readonly EntityFrame[] {
    // Senses can read the turn's number. Both counts only rise.
    const version = this.#real.store.edits + this.#real.clock.turn;
    if (this.#last?.version !== version) this.#last = { version, entities: this.#frames.update() };
    return this.#last.entities;
  }
}
