/** All that a client can send. The server parses with these; a browser imports only their types. */
import { z } from "zod";
import type { TerrainData } from "../space/index.ts";
import type { Away } from "./away.ts";
import type { Locks } from "./choice.ts";
import type { CommandData } from "./frame.ts";
import type { GameInfo } from "./game-info.ts";
import { LIMITS } from "./limits.ts";

const word = z.string().min(1).max(100);

/** Only the envelope: each game's command parses its own inputs, and refuses keys that it lacks. */
const command = z.object({ type: word, actor: word }).catchall(z.union([word, z.number(), z.boolean()]));

const action = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("queue"), command }),
  z.strictObject({ type: z.literal("remove"), entry: z.int().nonnegative() }),
  z.strictObject({ type: z.literal("clear"), actor: word }),
  z.strictObject({ type: z.literal("answer"), prompt: z.int().positive(), value: word }),
  z.strictObject({ type: z.enum(["start", "undo", "undoEdit", "redo", "commit", "endTurn", "reopenTurn"]) }),
]);

export function plainText(what: string, length: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, `${what} is needed`)
    .max(length, `${what} has at most ${length} characters`)
    .regex(/^[^\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]*$/u, `${what} cannot hold control characters`);
}

/** By name, values for the game's lobby choices. */
const picks = z.record(word, word);

const to = z.enum(["side", "all"]);

/** What a seat asks of the room rather than of the rules. None of it is meant for any one turn. */
const roomAction = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("say"), to, text: plainText("A message", LIMITS.talkLength) }),
  z.strictObject({ type: z.literal("ping"), to, at: z.int().nonnegative() }),
  z.strictObject({ type: z.literal("side"), side: word }),
  /** With a `seat`, the host picks for that bot. */
  z.strictObject({ type: z.literal("pick"), picks, seat: z.int().nonnegative().optional() }),
  z.strictObject({ type: z.literal("addBot"), side: word.optional(), picks: picks.optional() }),
  z.strictObject({ type: z.literal("kick"), seat: z.int().nonnegative() }),
  z.strictObject({ type: z.literal("resign") }),
  /** `replaces` is the invite of an offer that has no seat left for the sender. */
  z.strictObject({ type: z.literal("rematch"), invite: word, replaces: word.optional() }),
]);

export const intentSchema = z.strictObject({
  /** A random client id plus a sequence number, which rises, so that a resent intent applies once. */
  id: z.string().regex(/^[\w-]{1,32}:\d{1,15}$/, "Expected CLIENT:NUMBER"),
  turn: z.int().nonnegative(),
  action: z.discriminatedUnion("type", [action, roomAction]),
});

export const optionsSchema = z.strictObject({ actor: word, type: word.optional() });
/** Also of `candidates`, whose command lacks some inputs. */
export const previewSchema = z.strictObject({ command });
export const replaySchema = z.strictObject({
  viewpoint: z.string().max(100).optional(),
  turn: z.int().positive().optional(),
});
/** How many times faster than the game's own pace a player would like turns to be played out. */
export const speedSchema = z.strictObject({ speed: z.literal([1, 2, 4]) });
export const pauseSchema = z.strictObject({ paused: z.boolean() });
export const nothingSchema = z.strictObject({});

const name = plainText("A name", LIMITS.nameLength);

/** A secret that the client makes up. Nothing can check that it is random, only that it is long enough. */
export const key = z.string().regex(/^[\w-]{22,100}$/, "Expected 22 to 100 random letters, digits, _ and -");

/** For a server that asks for one before it creates a match. */
const password = z.string().max(LIMITS.passwordLength).optional();

export const createSchema = z.strictObject({
  game: word,
  name,
  players: z.int().min(1).optional(),
  level: z.string().min(1).max(255).optional(),
  turnSeconds: z.number().min(LIMITS.shortestTurnSeconds).max(LIMITS.turnSeconds).optional(),
  /** One of the game's turn policies. */
  policy: word.optional(),
  /** How many of the seats go to bots. */
  bots: z.int().nonnegative().optional(),
  /** How long a player may be away before a bot stands in. Without it, none does. */
  standInSeconds: z.number().positive().max(LIMITS.standInSeconds).optional(),
  /** With turns of an hour or more: how many a player may miss in a row, 3 by default, and what then follows. By default a bot stands in. */
  missedTurns: z.int().min(1).max(LIMITS.missedTurns).optional(),
  onMissed: z.enum(["bot", "forfeit"]).optional(),
  /** Whether it is listed, with its invite, for anyone to see. */
  public: z.boolean().optional(),
  spectators: z.boolean().optional(),
  startsWhenFull: z.boolean().optional(),
  side: word.optional(),
  /** For the match, and for the host's own seat. */
  picks: picks.optional(),
  profile: key.optional(),
  password,
  /** Joining the match with the same one gives the host's seat. */
  attempt: key.optional(),
});
/** Without a level or a policy, any will do. */
export const quickSchema = createSchema.pick({
  game: true,
  name: true,
  level: true,
  policy: true,
  profile: true,
  password: true,
});
export const joinSchema = z.strictObject({
  invite: word,
  name,
  side: word.optional(),
  picks: picks.optional(),
  profile: key.optional(),
  /** Joining again with the same one gives the same seat, so that a lost answer does not leave a seat empty. */
  attempt: key.optional(),
});
/** The `terrainHash` of each terrain that the client holds. The answer leaves out a terrain that is among them. */
const terrainHashes = z.array(word).max(LIMITS.terrainsHeld).optional();

export const resumeSchema = z.strictObject({
  ticket: word,
  /** From a client that comes back by itself. It is refused if the seat has been opened elsewhere since. */
  epoch: z.int().nonnegative().optional(),
  terrainHashes,
});
export const watchSchema = z.strictObject({
  invite: word,
  /** From one of a side's players. It shows that side's view. */
  sideKey: word.optional(),
  terrainHashes,
});
export const ticketSchema = z.strictObject({ ticket: word });
export const replayLinkSchema = z.strictObject({ key: z.string().max(200) });
export const linkedTurnSchema = replayLinkSchema.extend(replaySchema.shape);
export const claimSchema = z.strictObject({ code: word });
export const profileSchema = z.strictObject({ profile: key });
export const mineSchema = z.strictObject({
  profile: key,
  /** For that match alone: each of the profile's seats in it, hidden or not. */
  invite: word.optional(),
  /** Tickets whose seats may be another profile's, such as those from hand-over codes. */
  tickets: z.array(word).max(LIMITS.ticketsListed).optional(),
});
export const openSchema = z.strictObject({
  matchId: word,
  profile: key,
  /** For a profile that has several. By default, the one whose move it is, or else the first. */
  seat: z.int().nonnegative().optional(),
});
export const hideSchema = z.strictObject({ matchId: word, profile: key, hidden: z.boolean().optional() });

export type Action =
  | Exclude<z.infer<typeof action>, { type: "queue" }>
  | { readonly type: "queue"; readonly command: CommandData };

export type RoomAction = z.infer<typeof roomAction>;

export interface Intent extends Omit<z.infer<typeof intentSchema>, "action"> {
  readonly action: Action | RoomAction;
}

export type CreateRequest = z.infer<typeof createSchema>;
/** All that a host decides about a match. */
export type Setup = Omit<CreateRequest, "name" | "side" | "picks" | "profile" | "password" | "attempt">;
export type QuickRequest = z.infer<typeof quickSchema>;
export type WatchRequest = z.infer<typeof watchSchema>;
export type ReplayRequest = z.infer<typeof replaySchema>;
export type ResumeRequest = z.infer<typeof resumeSchema>;
export type MineRequest = z.infer<typeof mineSchema>;
export type OpenRequest = z.infer<typeof openSchema>;
export type HideRequest = z.infer<typeof hideSchema>;
export type JoinRequest = z.infer<typeof joinSchema>;

/** A public match that can be joined or watched. */
export interface Listing {
  readonly invite: string;
  readonly host: string;
  readonly setup: Setup;
  /** Seats that are free. 0 once it has started. */
  readonly vacancies: number;
}

/** The answer to creating, joining, resuming or watching: a seat, and a one-time reservation for its socket. */
export interface Admission {
  /** The server's `PROTOCOL`. */
  readonly protocol: number;
  /** The server's clock as it answered, in milliseconds since 1970. */
  readonly now: number;
  /** By that clock, when the server that holds the match started. */
  readonly startedAt: number;
  readonly matchId: string;
  /** `NO_SEAT` for a spectator, whose ticket is empty. */
  readonly seat: number;
  /** Whose frames the socket carries; "" for those of spectators. */
  readonly side: string;
  readonly setup: Setup & { readonly level: string };
  readonly ticket: string;
  /** How often the seat has been opened anew. */
  readonly epoch: number;
  /** Left out in the lobby, for a spectator, and for a client that comes back by itself. */
  readonly away?: Away | undefined;
  readonly invite: string;
  readonly game: GameInfo;
  /** What this seat's player could not pick as they joined. Left out if the game locks nothing. */
  readonly locks?: Locks | undefined;
  /** Left out if the request presented its hash. */
  readonly terrain?: TerrainData | undefined;
  /** Servers of the first release send none, and take none. */
  readonly terrainHash?: string | undefined;
  readonly reservation: {
    readonly name: string;
    readonly sessionId: string;
    readonly roomId: string;
    readonly processId: string;
  };
}
