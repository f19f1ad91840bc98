import { capitalised } from "../../../../shared/capitalised.ts";
import type { LobbyChoice, Picks } from "../../../../shared/protocol/choice.ts";
import { ok, type Reply, refuse } from "../../../../shared/protocol/reply.ts";
import { type Choices, choicesOf } from "./choice.ts";

interface LobbyOption<Value extends string = string> {
  /** By default, its name. */
  readonly label?: string;
  readonly help?: string;
  readonly choices: Choices<Value>;
  /** By default, the first. */
  readonly default?: NoInfer<Value>;
}

/** What is decided before a match begins, by name. Everyone is shown all of it. */
export interface Lobby<ForMatch extends Picks = Picks, ForSeat extends Picks = Picks> {
  /** By the host. */
  readonly match?: { readonly [Name in keyof ForMatch]: LobbyOption<ForMatch[Name]> };
  /** By each player, and for a bot by the host. */
  readonly seat?: { readonly [Name in keyof ForSeat]: LobbyOption<ForSeat[Name]> };
}

/** What `setup` is handed. */
export interface Picked<ForMatch extends Picks = Picks, ForSeat extends Picks = Picks> {
  readonly match: ForMatch;
  readonly seats: readonly ForSeat[];
}

export function lobbyChoicesOf(lobby: Lobby): LobbyChoice[] {
  return (["match", "seat"] as const).flatMap((per) =>
    Object.entries(lobby[per] ?? {}).map(([name, option]) => {
      const choices = choicesOf(option.choices);
      const { label = capitalised(name), help, default: first = choices[0]?.value ?? "" } = option;
      return { name, per, label, ...(help !== undefined && { help }), choices, default: first };
    }),
  );
}

export function checkPicks(offered: readonly LobbyChoice[], picks: Picks): Reply {
  for (const [name, picked] of Object.entries(picks)) {
    const choice = offered.find((each) => each.name === name);
    if (!choice) {
      const names = offered.map((each) => each.name).join(", ") || "nothing";
      return refuse("unknown-choice", `There is no choice ${JSON.stringify(name)}. There is: ${names}.`);
    }
    const values = choice.choices.map(({ value }) => value);
    if (!values.includes(picked))
      return refuse("invalid", `${choice.label} must be one of: ${values.join(", ")}.`);
  }
  return ok;
}

/** A value for each choice of one sort. One that the game no longer offers gives way to the default. */
export function withDefaults(
  offered: readonly LobbyChoice[],
  per: LobbyChoice["per"],
  picks: Picks = {},
): Picks {
  const valueFor = ({ name, choices, default: usual }: LobbyChoice): string =>
    choices.find(({ value }) => value === picks[name])?.value ?? usual;
  return Object.fromEntries(
    offered.filter((each) => each.per === per).map((each) => [each.name, valueFor(each)]),
  );
}
