import { capitalised } from "../../../../shared/capitalised.ts";
import { OFF_BOARD } from "../../../../shared/protocol/frame.ts";
import type { EntityStore } from "./entity-store.ts";

interface Named {
  readonly id: string;
  readonly side: string | null;
  readonly kind: {
    readonly name: string;
    readonly label: string;
    readonly isActor: boolean;
    readonly namedBySide: boolean;
  };
}

/** Its kind's label, with the number in its id where that is needed to tell it from others in the store. */
export function nameOf({ id, kind, side }: Named, store: EntityStore): string {
  // An id in the world has an "@" where a side's has a dash.
  const number = id[kind.name.length] === "-" ? id.slice(kind.name.length + 1) : "";
  const numbered = (label: string, hasPeers: boolean): string =>
    number && hasPeers ? `${label} ${number}` : label;
  if (!kind.namedBySide || side === null)
    return numbered(kind.label, kind.isActor || number !== "1" || store.get(`${kind.name}-2`) !== undefined);
  const hasPeers = store
    .all()
    .some(
      (other) => other.id !== id && other.kind === kind.name && other.side === side && other.at !== OFF_BOARD,
    );
  return numbered(`${capitalised(side)} ${kind.label.toLowerCase()}`, hasPeers);
}
