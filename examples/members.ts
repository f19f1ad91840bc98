// A game whose rules know two things about a player's account in a club's own system, and nothing else of it.
import { ascii, defineAccount, defineGame, defineKind, field, sight, together, won } from "takeback";
import { move, take } from "takeback/kit";
import type { Authenticate } from "takeback/server";

/** A guest and a bot have these. */
const member = defineAccount({ title: "Guest", handicap: 0 });

const runner = defineKind("runner", {
  symbol: "@",
  player: true,
  points: 4,
  senses: [sight({ range: 12 })],
  fields: { title: field.public("") },
});
const cup = defineKind("cup", { symbol: "*", known: true });

export default defineGame({
  name: "members",
  help: ["Fetch the cup. A member with a handicap starts nearer to it."],
  account: member,
  maxPlayers: 2,
  turns: together(),
  kinds: [runner, cup],
  commands: { move, take: take(cup) },
  levels: {
    track: ascii(`
      ############
      #@........*#
      #@.........#
      ############`),
  },
  setup(world) {
    for (const [seat, each] of world.all(runner).slice(0, world.seats.length).entries()) {
      world.assign(each, { seat });
      const { title, handicap } = member.of(world, seat);
      each.title = title;
      // The server has checked that it is a number. Its range is the game's business.
      each.at += Math.max(0, Math.min(5, Math.floor(handicap)));
    }
  },
  outcome: (world) => (world.all(runner).some((each) => each.holds(cup)) ? won("players") : undefined),
});

/** In the place of the club's own table of sessions, by token. */
export const sessions = new Map<string, { id: string; nickname: string; [field: string]: unknown }>();

/** For `serve` or `mount`. The whole row can be handed over, as the game gets only what `member` declares. */
export const authenticate: Authenticate = (token) => {
  const row = sessions.get(token);
  return row && { id: row.id, name: row.nickname, data: row };
};
