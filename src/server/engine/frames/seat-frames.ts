import type { Json } from "../../../../shared/json.ts";
import type { EntityFrame, FrameExtras } from "../../../../shared/protocol/frame.ts";
import { shownTo, withoutSeatFields } from "../perception/seat-secrets.ts";
import { allOffBoard } from "../world/off-board.ts";
import type { WorldState } from "../world/world-state.ts";
import { frameOf } from "./entity-frames.ts";
import { type Picture, panelOf } from "./pictures.ts";
import type { Plan } from "./plan-frames.ts";

export type SeatParts = Picture & Plan & Pick<FrameExtras, "offBoard" | "variables">;

/** What all the seats of a side are drawn from. It has their secrets in it. */
interface Sources {
  readonly picture: Picture;
  readonly plan: Plan;
  /** The view itself, while no plan is shown. */
  readonly draft: WorldState;
  readonly tick: number;
}

/** One seat's share of its side's frames: without what its teammates alone know, and with its own panel. */
export class SeatFrames {
  readonly #side: string;
  readonly #seat: number;
  readonly #view: WorldState;
  /** So that a frame that has not changed stays the very same object. */
  readonly #stripped = new WeakMap<EntityFrame, EntityFrame>();
  #last: { readonly sources: Sources; readonly time: number; readonly parts: SeatParts } | undefined;

  constructor(side: string, seat: number, view: WorldState) {
    this.#side = side;
    this.#seat = seat;
    this.#view = view;
  }

  of(sources: Sources): SeatParts {
    const { picture, plan, draft, tick } = sources;
    const { time } = this.#view.clock;
    const last = this.#last;
    if (last?.sources.picture === picture && last.sources.plan === plan && last.time === time)
      return last.parts;
    const isSameView = last?.sources.picture.entities === picture.entities;
    const parts = {
      ...picture,
      ...plan,
      ...panelOf(this.#view, draft, this.#side, this.#seat, last?.parts),
      tick,
      entities: isSameView
        ? last.parts.entities
        : picture.entities.map((frame) => this.#strip(frame, this.#view)),
      ghosts: plan.ghosts.map((frame) => this.#strip(frame, draft)),
      offBoard: this.#offBoard(draft),
      variables: this.#variables(draft),
    };
    this.#last = { sources, time, parts };
    return parts;
  }

  #strip(frame: EntityFrame, { rules, store }: WorldState): EntityFrame {
    const kind = rules.kind(frame.kind);
    if (kind.seatFields.length === 0 || store.get(frame.id)?.seat === this.#seat) return frame;
    const stripped = this.#stripped.get(frame) ?? { ...frame, fields: withoutSeatFields(kind, frame.fields) };
    this.#stripped.set(frame, stripped);
    return stripped;
  }

  #offBoard(draft: WorldState): EntityFrame[] {
    return allOffBoard(draft).flatMap((record) => {
      const [entity, shown] = [draft.handles.get(record.id), shownTo(this.#seat, draft, record)];
      return entity && shown && draft.rules.game.kinds.has(record.kind) ? frameOf(entity, shown) : [];
    });
  }

  #variables(draft: WorldState): Record<string, Json> {
    const owner = { side: this.#side, seat: this.#seat };
    const values = draft.asSeat(this.#seat, () =>
      [...draft.rules.game.variables].map(([name, variable]) => [name, draft.world.get(variable, owner)]),
    );
    return Object.fromEntries(values);
  }
}
