import { z } from "zod";
import type { Json } from "../../../shared/json.ts";
import type { Action, Intent } from "../../../shared/protocol/requests.ts";

/** Looser than the protocol's schema, so that a stricter release can still read what an earlier one accepted. */
function action<T>(): z.ZodType<T> {
  return z.custom<T>((value) => value instanceof Object && "type" in value);
}

/** The hash of a player's profile key, and what that profile had of the game as the player joined. */
const guest = z.object({
  profile: z.string(),
  lore: z.array(z.string()).readonly(),
  /** Without it, the player has a new player's progress and locks. */
  progress: z.object({ version: z.int(), data: z.custom<Json>((value) => value !== undefined) }).optional(),
  locks: z.record(z.string(), z.record(z.string(), z.string())).optional(),
  /** Those of the fields that the game declares which the player's account had. */
  account: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string()).readonly()]))
    .optional(),
});

/** On an entry that may start a match on a daily level: the seats whose try counts if it does. */
const firstTries = z.array(z.int().nonnegative()).readonly().optional();

export const entrySchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("join"),
    name: z.string(),
    ticketHash: z.string(),
    side: z.string().optional(),
    /** For the seat, and from the host also for the match. */
    picks: z.record(z.string(), z.string()).optional(),
    guest: guest.optional(),
    firstTries,
  }),
  z.object({
    type: z.literal("intent"),
    seat: z.int().nonnegative(),
    intent: z.object({ id: z.string(), turn: z.int(), action: action<Intent["action"]>() }),
    firstTries,
  }),
  /** A bot's intent. It is never sent twice, so it needs no id. */
  z.object({ type: z.literal("bot"), seat: z.int().nonnegative(), action: action<Action>() }),
  /** A bot takes the seat of a player who is away, or gives it back. */
  z.object({ type: z.literal("standIn"), seat: z.int().nonnegative(), active: z.boolean() }),
  /** A player has missed too many turns, and resigns. */
  z.object({ type: z.literal("forfeit"), seat: z.int().nonnegative() }),
  /** The seat was opened anew, so no earlier tab may come back to it. `seen` may lie between two ticks of a turn. */
  z.object({
    type: z.literal("resume"),
    seat: z.int().nonnegative(),
    seen: z.object({ turn: z.int(), tick: z.int(), notice: z.int() }).optional(),
  }),
  /** A player gives up a seat in the lobby. */
  z.object({ type: z.literal("leave"), seat: z.int().nonnegative() }),
  /** The server takes a seat from its player. */
  z.object({ type: z.literal("kick"), seat: z.int().nonnegative() }),
  /** The server ends the match, and nobody wins. The operator also closes the chat, even of a match that is over. */
  z.object({ type: z.literal("end"), text: z.string(), closesChat: z.literal(true).optional() }),
  z.object({ type: z.literal("deadline"), at: z.number(), now: z.number().optional() }),
  z.object({ type: z.literal("timeUp") }),
  /** In real time only. Otherwise ticks follow from the intents, and no intent can come between them. */
  z.object({ type: z.literal("tick") }),
]);

/** An input that changed a match. The record and its entries, in order, are the whole match. */
export type JournalEntry = Readonly<z.infer<typeof entrySchema>>;

export type JoinEntry = Extract<JournalEntry, { type: "join" }>;

/** Undefined if the text is no entry. */
export function readEntry(text: string): JournalEntry | undefined {
  try {
    return entrySchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
