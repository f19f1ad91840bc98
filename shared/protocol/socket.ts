/** The path under which match sockets open, so that a proxy can tell them from other requests. */
export const SOCKET_PATH = "/play";

/** Close codes after which a client must not come back by itself. */
export const CLOSE = {
  /** A newer connection took the seat. */
  replaced: 4101,
  /** The match met a fault and was stopped. */
  stopped: 4102,
} as const;
