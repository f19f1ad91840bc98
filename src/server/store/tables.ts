import type { Generated } from "kysely";
import type { Sanction } from "../../../shared/protocol/moderation.ts";
import type { PushMessage } from "../../../shared/protocol/push.ts";

export type MatchStatus = "lobby" | "playing" | "over";

/** An amount to add to a profile. */
export interface ProfileCredit {
  /** The hash of the profile's key. */
  readonly profile: string;
  readonly game: string;
  readonly kind: "learnt" | "achievement" | "statistic" | "won";
  readonly name: string;
  readonly amount: number;
}

/** Times are milliseconds since 1970, and each `data` is JSON. */
export interface Tables {
  /** The parts of levels, each stored once under its SHA-256. */
  contents: { hash: string; data: string };
  matches: {
    id: string;
    invite: string;
    game: string;
    game_version: number;
    level_name: string;
    terrain_hash: string;
    furniture_hash: string;
    seed: string;
    capacity: number;
    turn_seconds: number | null;
    terms: string;
    created_at: number;
    revision: number;
    length: number;
    stage: MatchStatus;
    due_at: number | null;
    written_at: number;
    /** The id of the lease under which a node holds it. It counts only while that lease is in `nodes`, and lasts. */
    owner: string | null;
    epoch: Generated<number>;
    /** How many processes in a row hung or crashed while its code ran. */
    stalls: Generated<number>;
    /** 0 for a match of an earlier release, until its players have been put into `players`. */
    players_indexed: Generated<number>;
    /** Likewise for `seats`. */
    seats_indexed: Generated<number>;
    /** How often its entries have been changed for a player who was renamed or erased. */
    rewrites: Generated<number>;
  };
  /** The leases of a cluster's nodes, each with the number of matches that it holds. */
  nodes: {
    id: string;
    name: string;
    matches: number;
    reachable: number;
    /** 1 while its matches wait for its thread. */
    busy: Generated<number>;
    /** JSON: what it can load. */
    games: Generated<string>;
    expires_at: number;
  };
  /** The codes that move a seat to another device. */
  codes: { id: string; ticket_hash: string; sealed: string; expires_at: number };
  /** Numbered from 1 in each match. With the next snapshot, they move into a segment. */
  entries: { match_id: string; number: number; data: string };
  /** Apart from `matches`, so that appending an entry does not write the snapshot again. */
  snapshots: {
    match_id: string;
    length: number;
    engine_format: number;
    game_version: number;
    /** Empty, but in a row from before format 3. */
    data: string;
    compressed: Uint8Array | null;
    checksum: string;
  };
  /** Each is stored with a snapshot, under the revision that its write followed. */
  segments: {
    match_id: string;
    revision: number;
    first_entry: number;
    compressed: Uint8Array;
    checksum: string;
  };
  /** What replays showed before format 3. They are only read. */
  reels: { match_id: string; viewpoint: string; revision: number; data: string };
  merits: ProfileCredit;
  /** A game's own data on a profile. `revision` counts its writes, and `version` is the game's for its shape. */
  profile_progress: { profile: string; game: string; revision: number; version: number; data: string };
  /** What matches have earned and `profile_progress` does not hold yet. A gain outlives its match. */
  profile_gains: {
    profile: string;
    game: string;
    match_id: string;
    version: number;
    data: string;
    earned_at: number;
    /** When the game last failed to fold it in, or 0. */
    failed_at: number;
  };
  /** The first tries of daily levels. `day` is a UTC date. `match_id` is null in a row from before format 9. */
  daily_tries: { day: string; game: string; level_name: string; profile: string; match_id: string | null };
  /** By the hash of its key. `profile` is null once it is revoked. A key with no row is a profile by itself. */
  profile_devices: { id: string; profile: string | null; label: string; added_at: number };
  /** Each id that has been joined into another profile, and the id that this is written under now. */
  profile_joins: { member: string; profile: string };
  /** Link codes and recovery keys, by their hashes. `details` is JSON: what `device`, which made it, said of itself. */
  profile_codes: {
    id: string;
    kind: "link" | "recovery";
    profile: string;
    device: string;
    details: string;
    made_at: number;
  };
  profile_settings: { profile: string; data: string };
  /** `id` is a hash of `issuer` and `subject`. `issuer` is "" for an account from `authenticate`. */
  player_accounts: { id: string; issuer: string; subject: string; profile: string; made_at: number };
  /** Finished logins at the provider, by the hashes of their tokens. `name` is only offered to the player. */
  player_sign_ins: {
    id: string;
    account: string;
    name: string | null;
    data: string;
    made_at: number;
    expires_at: number;
  };
  server_secrets: { name: string; value: string };
  /** Everyone who has joined each match. */
  players: { match_id: string; name_hash: string };
  /** The same by the player's id, which `playerOf` gives. */
  player_matches: { match_id: string; player: string; name: string };
  /** What is still to be done about a player in a match. No node takes it before `due_at`. */
  player_tasks: {
    match_id: string;
    player: string;
    kind: "kick" | "rename" | "erase";
    name: string;
    due_at: number;
  };
  player_sanctions: { player: string } & Sanction;
  /** `text` is null for a report of a name, and `reporter` for a spectator or after erasure. `match_id` is "" for a leaderboard. */
  player_reports: {
    id: string;
    match_id: string;
    game: string;
    player: string;
    name: string;
    text: string | null;
    reporter: string | null;
    reporter_name: string | null;
    reason: string | null;
    made_at: number;
    closed_at: number | null;
  };
  /** The seats of players who have a profile. `data` is a `Standing`. */
  seats: {
    match_id: string;
    ticket_hash: string;
    profile: string;
    urgency: number;
    deadline: number | null;
    move_key: string;
    data: string;
    changed_at: number;
    hidden: Generated<number>;
  };
  /** The tickets that profiles have opened seats with, each with the hash of the seat's own. */
  seat_tickets: { match_id: string; ticket_hash: string; seat_hash: string };
  /** Where each device takes notifications. `paused_until` is from its service's last `Retry-After`. */
  push_subscriptions: {
    device: string;
    endpoint: string;
    p256dh: string;
    auth: string;
    service: string;
    site: string | null;
    renewed_at: number;
    paused_until: number;
  };
  /** The latest notification of each kind for a seat and a device. `due_at` is null once it is sent or dropped. */
  push_outbox: {
    match_id: string;
    ticket_hash: string;
    device: string;
    kind: PushMessage["kind"];
    move_key: string;
    due_at: number | null;
    tries: number;
  };
  /** It outlives its match. `data` is a `MatchResult` but for its seats. `counted` is 1 once the standings have it. */
  match_results: {
    match_id: string;
    game: string;
    ended_at: number;
    data: string;
    counted: Generated<number>;
  };
  /** `data` is the rest of a `SeatResult`. `rating` is JSON too: what the match did to the player's. */
  match_result_seats: {
    match_id: string;
    seat: number;
    profile: string | null;
    name: string | null;
    ended_at: number;
    data: string;
    rating: string | null;
  };
  /** A result that a destination has yet to take. `due_at` is null once its tries have run out; with a `claim`, the lease's end. */
  match_result_outbox: {
    match_id: string;
    destination: "hook" | "webhook";
    queued_at: number;
    due_at: number | null;
    tries: number;
    claim: string | null;
    reason: string | null;
  };
  /** `board` is a `Board`'s key, and `profile` a present id. The higher `value` is the better. Only a rating has `mu` and `sigma`. */
  leaderboard_rows: {
    profile: string;
    board: string;
    name: string;
    value: number;
    reached_at: number;
    matches: number;
    mu: number | null;
    sigma: number | null;
  };
  /** How many of a board's values begin with each `prefix` and go on with `digit`. See rank-counts.ts. */
  leaderboard_counts: { board: string; prefix: string; digit: string; players: number };
  /** The losses of hosts who kicked an opponent, until they have been counted. */
  rating_concessions: { game: string; profile: string; name: string; made_at: number };
  /** One row: where the `StoreClock` last stood. */
  clock: { time: number; offset_ms: number; held_ms: number };
}

/** Each comes after those that it refers to. */
export const TABLE_NAMES: readonly (keyof Tables)[] = [
  "contents",
  "matches",
  "entries",
  "snapshots",
  "segments",
  "reels",
  "players",
  "player_matches",
  "player_tasks",
  "player_sanctions",
  "player_reports",
  "seats",
  "seat_tickets",
  "merits",
  "profile_progress",
  "profile_gains",
  "profile_devices",
  "profile_joins",
  "profile_codes",
  "profile_settings",
  "player_accounts",
  "player_sign_ins",
  "daily_tries",
  "push_subscriptions",
  "push_outbox",
  "match_results",
  "match_result_seats",
  "match_result_outbox",
  "leaderboard_rows",
  "leaderboard_counts",
  "rating_concessions",
  "server_secrets",
  "codes",
  "nodes",
  "clock",
];
