import { scenario } from "takeback/testing";
import spree from "../../../src/server/games/spree/index.ts";
import { exit, freeThief, loot, member, specialist } from "../../../src/server/games/spree/kinds.ts";
import { player } from "../../../src/server/games/spree/state.ts";

/** A first building in ASCII. Its starts go to the specialists in reading order, and `players` share them. */
export function drawn(map: string, crew = ["driller", "hacker"], options = {}) {
  const { players = 1, difficulty = "easy", ...rest } = options;
  const seats = crew.slice(0, players).map((name) => ({ specialist: name }));
  return scenario(spree, map, {
    players,
    picks: { match: { difficulty, partner: crew[1] ?? "hacker" }, seats },
    ...rest,
  });
}

export function withPerk(play, perk: string) {
  return play.change((world) => {
    world.the(player, { seat: 0 }).perks = [perk];
    for (const each of world.all(specialist)) each.perks = [perk];
  });
}

export const logOf = (play): string[] => play.view().log.map(({ text }) => text);
export const kindsIn = (play): string[] => play.view().entities.map(({ kind }) => kind);
export const textsOf = (play, seat = 0): string[] =>
  play.view(seat).widgets.flatMap(({ text }) => text ?? []);

/** Puts everyone at the exit, with the prize unless the job is to be botched, and leaves. */
export function skipJob(play, isDone = true) {
  play.change((world) => {
    const [{ at }] = world.all(exit);
    const { width } = world.terrain.data;
    const places = [at, at - 1, at + 1, at - width, at + width];
    for (const [index, each] of world.all(member).entries())
      if (isDone || !each.captive) Object.assign(each, { at: places[index], captive: false });
    if (isDone) world.give(world.all(freeThief)[0], world.all(loot)[0] ?? world.spawn(loot, at));
  });
  play.queue(play.world.all(freeThief)[0], "leave");
  return play.endTurn();
}

export function skipFence(play) {
  for (const seat of play.world.all(player)) play.queue(seat, "pick", { perk: seat.offer[0] });
  return play.endTurn();
}
