/** All that a client can send. The server parses with these; a browser imports only their types. */
import { z } from "zod";
import type { TerrainData } from "../space/index.ts";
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
  z.strictObject({ type: z.enum(["start", "undo", "redo", "commit", "endTurn", "reopenTurn"]) }),
]);

export const intentSchema = z.strictObject({
  /** A random client id plus a sequence number, which rises, so that a resent intent applies once. */
  id: z.string().regex(/^[\w-]{1,32}:\d{1,15}$/, "Expected CLIENT:NUMBER"),
  turn: z.int().nonnegative(),
  action,
});

export const optionsSchema = z.strictObject({ actor: word, type: word.optional() });
export const previewSchema = z.strictObject({ command });

const name = z
  .string()
  .trim()
  .min(1, "A name is needed")
  .max(LIMITS.nameLength, `A name has at most ${LIMITS.nameLength} characters`)
  .regex(/^[^\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]*$/u, "A name cannot hold control characters");

/** A secret that the client makes up. Nothing can check that it is random, only that it is long enough. */
const key = z.string().regex(/^[\w-]{22,100}$/, "Expected 22 to 100 random letters, digits, _ and -");

export const createSchema = z.strictObject({
  game: word,
  name,
  players: z.int().min(1).optional(),
  level: z.string().min(1).max(255).optional(),
  turnSeconds: z.number().positive().max(LIMITS.turnSeconds).optional(),
  profile: key.optional(),
});
export const joinSchema = z.strictObject({
  invite: word,
  name,
  profile: key.optional(),
  /** Joining again with the same one gives the same seat, so that a lost answer does not leave a seat empty. */
  attempt: key.optional(),
});
export const resumeSchema = z.strictObject({
  ticket: word,
  /** From a client that comes back by itself. It is refused if the seat has been opened elsewhere since. */
  epoch: z.int().nonnegative().optional(),
});
export const profileSchema = z.strictObject({ profile: key });

export type Action =
  | Exclude<z.infer<typeof action>, { type: "queue" }>
  | { readonly type: "queue"; readonly command: CommandData };

export interface Intent extends Omit<z.infer<typeof intentSchema>, "action"> {
  readonly action: Action;
}

export type CreateRequest = z.infer<typeof createSchema>;
export type ResumeRequest = z.infer<typeof resumeSchema>;
export type JoinRequest = z.infer<typeof joinSchema>;

/** The answer to creating, joining or resuming: a seat, and a one-time pass for its socket. */
export interface Admission {
  readonly matchId: string;
  readonly seat: number;
  readonly ticket: string;
  /** How often the seat has been opened anew. */
  readonly epoch: number;
  readonly invite: string;
  readonly game: GameInfo;
  readonly terrain: TerrainData;
  readonly reservation: {
    readonly name: string;
    readonly sessionId: string;
    readonly roomId: string;
    readonly processId: string;
  };
}
