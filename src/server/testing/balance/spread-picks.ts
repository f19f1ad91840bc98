import type { LobbyChoice, LobbyPicks, Picks } from "../../../../shared/protocol/choice.ts";
import { BOTS_CHOICE } from "../../engine/definition/game-bots.ts";
import { Dice } from "../../engine/resolving/dice.ts";
import { shuffled } from "../../engine/world/chance.ts";

const dice = new Dice("picks");

/** A value for each choice and seat: the fixed one, or else one by the seed. The choice of bots is never spread. */
export function spreadPicks(
  lobby: readonly LobbyChoice[],
  fixed: Partial<LobbyPicks>,
  { seed, players }: { readonly seed: number; readonly players: number },
): LobbyPicks {
  const spread = (per: LobbyChoice["per"], seat: number): Picks =>
    Object.fromEntries(
      lobby
        .filter((choice) => choice.per === per && choice.name !== BOTS_CHOICE)
        .map((choice) => [choice.name, valueFor(choice, seat, seed)]),
    );
  return {
    match: { ...spread("match", 0), ...fixed.match },
    seats: Array.from({ length: players }, (_, seat) => ({
      ...spread("seat", seat),
      ...fixed.seats?.[seat],
    })),
  };
}

/**
 * Seeds 1 to n get each of n values once, and so do the next n. Each such block is shuffled afresh for each choice and seat, or two
 * choices with as many values would always go together, and the report could not tell which one mattered.
 */
function valueFor({ name, choices, default: usual }: LobbyChoice, seat: number, seed: number): string {
  const place = seed - 1 + choices.length;
  const block = Math.floor(place / choices.length);
  const order = shuffled(choices, dice.series(`${name}/${seat}/${block}`));
  return order[place % choices.length]?.value ?? usual;
}
