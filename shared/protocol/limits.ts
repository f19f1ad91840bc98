/** Every bound on what a client may send or ask for. `docs/server.md` lists them for operators. */
export const LIMITS = {
  bodyBytes: 4096,
  messageBytes: 4096,
  nameLength: 24,
  passwordLength: 200,
  /** Commands that one seat may have queued. */
  planLength: 100,
  /** Requests that a client may leave unanswered; a seat remembers twice as many replies. */
  intentsInFlight: 128,
  /** The hashes of terrains that one request may present. */
  terrainsHeld: 4,
  /** Intents and questions of one seat. */
  requestsPerSecond: 2000,
  /** Commands in one answer to `options`, and nodes in one to `usable`. */
  options: 2000,
  /** Candidates that are tried for one answer to `options` or `usable`. */
  optionsTried: 5000,
  shortestTurnSeconds: 0.25,
  turnSeconds: 7 * 24 * 60 * 60,
  /** From this length on, turns pass with nobody connected. */
  longTurnSeconds: 60 * 60,
  /** The most turns in a row that a host may let a player miss. */
  missedTurns: 100,
  standInSeconds: 7 * 24 * 60 * 60,
  /** Characters in a line of chat. */
  talkLength: 300,
  /** Lines and pings that a side is shown. */
  talkLines: 50,
  /** Lines and pings of one seat. */
  talkPerMinute: 60,
  /** Reports of one seat, or one spectator. */
  reportsPerMinute: 10,
  /** Names on leaderboards that one address may report. */
  rowReportsPerHour: 60,
  /** How long a report is kept. */
  reportDays: 90,
  /** Downloads and erasures of a player's data that one address may ask for. */
  dataRequestsPerHour: 60,
  /** The latest lines of chat in a download, or in what an operator reads of one match. */
  chatRead: 10_000,
  /** Characters in the reason for a report, a mute or a ban. */
  reasonLength: 300,
  /** The longest mute or ban that has an end. */
  sanctionHours: 10 * 365 * 24,
  /** Turns that one seat, or one spectator, may ask to see again. */
  replaysPerMinute: 240,
  /** Spectators of one match. */
  spectators: 50,
  /** Matches in the list of open ones. */
  listedMatches: 50,
  /** Seats in the list of a profile's matches. */
  myMatches: 200,
  /** Rows in a page of a leaderboard or of a history. */
  pageRows: 100,
  /** Characters in the address of a push subscription. */
  pushEndpointLength: 2048,
  /** A push subscription that is not renewed for so long is dropped. */
  pushRenewalDays: 180,
  /** Push subscriptions that one address may make or renew. */
  subscriptionsPerHour: 1000,
  /** Tickets that a request for that list may ask about. */
  ticketsListed: 30,
  /** How long a code moves a seat to another device, or links one. */
  codeSeconds: 600,
  /** Devices of one profile. */
  devices: 10,
  deviceLabelLength: 40,
  /** Link codes, recovery keys, links and changes of key that one address may ask for. */
  deviceChangesPerHour: 1000,
  /** Profiles that have become one. Each link adds at least one, and revoking takes none away. */
  joinedProfiles: 256,
  /** Sign-ins of one account. A further one ends the oldest. */
  signIns: 20,
  /** Logins at the provider that one address may begin or finish. */
  loginCallsPerHour: 2000,
  /** How long `authenticate`, or one request to the provider, may take. */
  signInSeconds: 5,
  /** What one game gets of one account, as JSON. */
  accountDataBytes: 1024,
  /** A profile's settings, as JSON. */
  settingsBytes: 3072,
  /** What may wait to be sent to a client that has stopped reading. */
  unreadBytes: 4 * 1024 * 1024,
  /** A profile's progress in one game, or one match's gain, as JSON. */
  progressBytes: 16 * 1024,
  /** An export that the stock client opens. */
  replayFileBytes: 64 * 1024 * 1024,
  /** How long an HTTP request may take to arrive. */
  requestSeconds: 15,
} as const;

/** What becomes of a player who stays away from long turns, unless the host chooses otherwise. */
export const ABSENCE_DEFAULTS = { missedTurns: 3, onMissed: "bot" } as const;

/** The bounds that depend on the machine and on who shares an address, and that an operator can therefore set. */
export interface Quotas {
  /** Matches in one process's memory. */
  readonly openMatches: number;
  /** Journal entries of one match. It is ended when it has so many. */
  readonly entriesPerMatch: number;
  /** Matches that one address may create. */
  readonly matchesPerHour: number;
  /** Open sockets of one address. */
  readonly sockets: number;
  /** Calls of `/api` from one address. */
  readonly callsPerMinute: number;
  /** Invites that one address may try in vain. */
  readonly wrongInvitesPerMinute: number;
  /** How long work may keep waiting for the thread before new matches are refused. */
  readonly waitMs: number;
  /** How long one call of a game's code may take before the process ends itself. */
  readonly hangSeconds: number;
}

export const QUOTAS: Quotas = {
  openMatches: 10_000,
  entriesPerMatch: 500_000,
  matchesPerHour: 5000,
  sockets: 2500,
  callsPerMinute: 20_000,
  wrongInvitesPerMinute: 100,
  waitMs: 100,
  hangSeconds: 10,
};

/** Whether a match with such turns is played over days, and goes on with nobody connected. */
export function hasLongTurns({ turnSeconds }: { readonly turnSeconds?: number | null | undefined }): boolean {
  return (turnSeconds ?? 0) >= LIMITS.longTurnSeconds;
}
