import type { Cue, Notice } from "../../../../shared/protocol/frame.ts";
import type { NodeSet } from "../../../../shared/space/index.ts";
import type { Probe } from "../resolving/probe.ts";
import { type AnnouncedEvent, earshotOf, isLogged } from "../world/announcement.ts";
import type { Entity } from "../world/entity.ts";
import type { ImaginedState } from "../world/imagined-state.ts";
import type { Aliases } from "./aliases.ts";
import { noiseMark } from "./marks.ts";
import type { VisibleArc } from "./tick-events.ts";
import type { View } from "./view.ts";

/** What one tick's events are told against. */
interface TickSight {
  readonly covered: NodeSet;
  /** Those that the side has just seen go, as its view last had them. */
  readonly departed: readonly Entity[];
}

/** Writes one side's notices and cues. Each has an entity or a place only if the side perceived it. */
export class SideLog {
  readonly #side: string;
  readonly #view: View;
  readonly #viewState: ImaginedState;
  readonly #aliases: Aliases;
  readonly #probe: Probe | undefined;

  constructor(side: string, view: View, viewState: ImaginedState, aliases: Aliases, probe?: Probe) {
    this.#side = side;
    this.#view = view;
    this.#viewState = viewState;
    this.#aliases = aliases;
    this.#probe = probe;
  }

  /** A line that begins with the name of an entity in the view. */
  warn(type: string, { id, name, at, isOffBoard }: Entity, text: string): void {
    this.#notify({ type, text: `${name} ${text}`, tone: "warning", about: id, at: isOffBoard ? null : at });
  }

  /** An event that has reached the side. */
  tell(event: AnnouncedEvent, { covered, departed }: TickSight): void {
    if (!isLogged(event)) return;
    const isHeard = earshotOf(event) !== undefined;
    const ring = noiseMark(event);
    if (ring) this.#cue({ by: null, event: event.type, mark: ring });
    if (isHeard && event.cause === this.#side) return;
    const alias = this.#aliases.of(event.about);
    const known = alias === undefined ? undefined : this.#viewState.handles.get(alias);
    const about = known && !known.remembered ? known : departed.find(({ id }) => id === alias);
    const befellOwn = event.audience === "witnesses" && about?.side === this.#side;
    this.#notify({
      type: event.type,
      text: event.text.replaceAll("{name}", about?.name ?? "Someone"),
      tone: event.tone,
      about: about?.id ?? null,
      at: event.at !== null && (isHeard || befellOwn || covered.has(event.at)) ? event.at : null,
    });
  }

  /** A leap, a shot or the like shows if the side sees the actor and both ends. */
  show({ actor, arc }: VisibleArc, { covered }: TickSight): void {
    const by = this.#aliases.of(actor);
    const isInSight = by !== undefined && this.#view.store.get(by)?.lostAt === null;
    if (isInSight && covered.has(arc.from) && covered.has(arc.to)) this.#cue({ by, event: null, mark: arc });
  }

  #notify(told: Omit<Notice, "id" | "turn">): void {
    const notice = { id: nextId(this.#view.log), turn: this.#viewState.clock.turn, ...told };
    this.#view.apply({ type: "notice", notice });
    this.#probe?.onNotice?.(this.#side, notice);
  }

  #cue(cue: Omit<Cue, "id">): void {
    this.#view.apply({ type: "cue", cue: { id: nextId(this.#view.cues), ...cue } });
  }
}

function nextId(items: readonly { readonly id: number }[]): number {
  return (items.at(-1)?.id ?? 0) + 1;
}
