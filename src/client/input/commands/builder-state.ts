/**
 * The state of the command that a player is building. The `CommandBuilder` changes it, and the board and the screens
 * show it.
 */

import type { Json } from "../../../../shared/json.ts";
import type { CommandData, Preview } from "../../../../shared/protocol/frame.ts";
import type { Answer } from "../../../../shared/protocol/reply.ts";
import type { NextInput } from "../../../../shared/protocol/usable.ts";
import type { Aim } from "./aim.ts";
import type { Labels } from "./choice-labels.ts";

/** A command that the player might queue, and what would come of it. */
export interface Candidate {
  readonly aim: Aim;
  /** Missing while the command lacks inputs other than facings. */
  readonly answer?: Answer<Preview>;
  /** Of the choices that it has been given. */
  readonly labels?: Labels;
}

/** The commands offered after a click on an entity, or the one that a tap would mean. */
export interface Menu {
  readonly node: number;
  readonly offers: readonly Candidate[];
  /** Why nothing can be done to the entity, if all that is offered is to walk there. */
  readonly why?: string | undefined;
}

/** What the server has last said of the seat's commands. It stays on show until the next answer comes. */
export interface KnownOptions {
  /** The types that the selected actor, or the seat itself, has a use for. */
  readonly usable: readonly string[];
  /** The nodes for the command that a click on bare ground stands for. */
  readonly ground: readonly number[];
  /** What can be given next to the command in hand. */
  readonly listing: Listing | null;
  /** Why a card cannot be used, by the JSON of its command. */
  readonly unplayable: ReadonlyMap<string, string>;
}

export interface Listing extends NextInput {
  /** The command as far as it had got. */
  readonly command: CommandData;
  /** Why there are no values, if the server can tell. */
  readonly why: string | null;
}

export interface BuilderState extends KnownOptions {
  /** The selected piece. A seat may have none, and commands all the same. */
  readonly actor: string | null;
  /** The command that waits for an input. Without one, a click means what suits its place. */
  readonly aim: Aim | null;
  readonly pointer: number | null;
  /** The choice that is hovered or focused among the aim's buttons. It takes precedence over the pointer. */
  readonly hovered: Json;
  /** What a click would queue. */
  readonly candidate: Candidate | null;
  readonly menu: Menu | null;
  /** The group of the command bar that is open. */
  readonly group: string | null;
}
