/** Every bound on what a client may send or ask for. `docs/server.md` lists them for operators. */
export const LIMITS = {
  bodyBytes: 4096,
  messageBytes: 4096,
  nameLength: 24,
  /** Commands that one seat may have queued. */
  planLength: 100,
  /** Intents that a client may leave unanswered; a seat remembers twice as many replies. */
  intentsInFlight: 128,
  /** Commands in one answer to `options`. */
  options: 2000,
  /** Matches that the journal keeps in memory. */
  matches: 10_000,
  turnSeconds: 7 * 24 * 60 * 60,
} as const;
