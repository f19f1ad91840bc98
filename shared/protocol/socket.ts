/** The protocol's version. It rises with each change that an older client could not follow. */
export const PROTOCOL = 1;

/**
 * What a client can play, which it says in the query of each request for a seat, as `?client=2`. Level 1, the default,
 * knows pieces and turns. Level 2 knows `FrameExtras` and the `candidates` question. Level 3 knows `GroundFrame`.
 */
export const CLIENT_LEVELS = { extras: 2, ground: 3 } as const;

export const CLIENT_LEVEL: number = CLIENT_LEVELS.ground;

/** The path under which match sockets open, so that a proxy can tell them from other requests. */
export const SOCKET_PATH = "/play";

export const HOST_SEAT = 0;

/** Stands for the seat of a spectator. */
export const NO_SEAT = -1;

/** Why the server closed a socket. A client comes back by itself after any code but `replaced`, `stopped` and `kicked`. */
export const CLOSE = {
  /** The server is stopping, or must load the match again. What was unanswered is to be sent again. */
  reconnect: 4100,
  /** A newer connection took the seat. */
  replaced: 4101,
  /** The match met a fault and was stopped. */
  stopped: 4102,
  /** The host has taken the seat away. */
  kicked: 4103,
} as const;
