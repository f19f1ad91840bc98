/** `takeback/client`: play from a browser or from Node. It has no DOM and no rules. */

import type { Picks } from "../../../shared/protocol/choice.ts";
import type { Catalogue } from "../../../shared/protocol/game-info.ts";
import type { PlayerData } from "../../../shared/protocol/moderation.ts";
import type { MyMatch, MyMatches } from "../../../shared/protocol/my-matches.ts";
import type { Profile } from "../../../shared/protocol/profile.ts";
import type {
  Admission,
  CreateRequest,
  Listing,
  MineRequest,
  QuickRequest,
} from "../../../shared/protocol/requests.ts";
import { CLIENT_LEVEL } from "../../../shared/protocol/socket.ts";
import { call, type Endpoint, type Token, unreachable } from "./api.ts";
import { type DeviceCalls, deviceCalls } from "./devices.ts";
import { type LeaderboardCalls, leaderboardCalls } from "./leaderboards.ts";
import { openLink } from "./link.ts";
import { Player } from "./player.ts";
import { type PushCalls, pushCalls } from "./push.ts";
import { openRecording, type Recording, replayLinkTo } from "./recording.ts";
import { joinRematch } from "./rematch.ts";
import { checkProtocol } from "./session.ts";
import { type SignInCalls, signInCalls } from "./sign-in.ts";
import { presenting, type Terrains, withTerrain } from "./terrains.ts";
import type { PicksOf, PlayerOf, TypedGame } from "./typed.ts";

export type { Choice } from "../../../shared/protocol/choice.ts";
export type { Device, DeviceDetails, DeviceList, Settings } from "../../../shared/protocol/devices.ts";
export type {
  CommandData,
  Cue,
  EntityFrame,
  Frame,
  MapWidget,
  Notice,
  Outcome,
  PanelItem,
  PanelWidget,
  PlanEntry,
  Preview,
} from "../../../shared/protocol/frame.ts";
export type { Catalogue, GameInfo, SignInInfo } from "../../../shared/protocol/game-info.ts";
export { groundOf } from "../../../shared/protocol/ground.ts";
export type {
  History,
  Leaderboard,
  LeaderboardRequest,
  LeaderboardRow,
  OwnResult,
  PastMatch,
} from "../../../shared/protocol/leaderboards.ts";
export type { Mark } from "../../../shared/protocol/marks.ts";
export type { MyMatch } from "../../../shared/protocol/my-matches.ts";
export type { Career, Profile } from "../../../shared/protocol/profile.ts";
export type { PushAddress, PushMessage } from "../../../shared/protocol/push.ts";
export { changed as applyChange, REVEALED } from "../../../shared/protocol/replay.ts";
export { RefusedError, type Reply } from "../../../shared/protocol/reply.ts";
export type { CreateRequest, Listing } from "../../../shared/protocol/requests.ts";
export type { Account } from "../../../shared/protocol/sign-in.ts";
export type { TerrainData } from "../../../shared/space/index.ts";
export type { GroundMap } from "../../../shared/space/terrain/ground-map.ts";
export type { Player } from "./player.ts";
export type { Recording } from "./recording.ts";
export type { Status } from "./session.ts";
export type { CommandOf, EntityOf, PlayerOf, ViewOf } from "./typed.ts";
export type { View } from "./view.ts";

interface Guest {
  readonly name: string;
  /** By default, the side with the fewest. */
  readonly side?: string | undefined;
  /** Values for the lobby's choices that each seat makes. */
  readonly picks?: Picks | undefined;
  /** A key from `newKey`. What the player learns and achieves is kept under it, from match to match. */
  readonly profile?: string | undefined;
}

type WithPicks<Request, Picked> = Omit<Request, "picks"> & { readonly picks?: Picked | undefined };

type Keys = Pick<CreateRequest, "profile" | "password">;

/** Each call rejects with a `RefusedError` if it cannot be done. */
export interface Server<Seat = Player, Picked = Picks>
  extends DeviceCalls,
    LeaderboardCalls,
    PushCalls,
    SignInCalls {
  /** The games and levels on offer. */
  catalogue(): Promise<Catalogue>;
  /** Makes a match, and takes its first seat as the host. */
  create(request: WithPicks<CreateRequest, Picked>): Promise<Seat>;
  /** If this fails and is called again, it finds the seat that the first call may have taken. */
  join(invite: string, player: WithPicks<Guest, Picked>): Promise<Seat>;
  /** Takes a seat back. Whoever has it open elsewhere is told, and stops. */
  resume(ticket: string): Promise<Seat>;
  /** A profile's matches, the most pressing first. Deadlines are by the server's clock. With a token, no call needs a key. */
  matches(profile?: string): Promise<readonly MyMatch[]>;
  /**
   * The same with the server's clock, and with what else the route can be asked.
   * @internal
   */
  mine(request: MineRequest): Promise<MyMatches>;
  /** Takes a profile's seat, on any device. Of several, it is `seat`, or else the one whose move it is. */
  open(matchId: string, profile?: string, seat?: number): Promise<Seat>;
  /** Takes a match off the profile's list until it is next that player's move. With false, it puts it back. */
  hide(matchId: string, profile?: string, hidden?: boolean): Promise<void>;
  /** The public matches that can be joined or watched. */
  list(): Promise<readonly Listing[]>;
  /**
   * Takes a seat in a public match of the game, or opens one that starts when a second player comes. Without a level or
   * a policy, any will do.
   */
  quick(request: QuickRequest): Promise<Seat>;
  /** As a spectator. With a key from `Player.sideKey`, it shows that side's view. */
  watch(invite: string, sideKey?: string): Promise<Seat>;
  /** A short code for `claim`, good once and for ten minutes. */
  handOver(ticket: string): Promise<string>;
  claim(code: string): Promise<Seat>;
  /** Gives up a seat in the lobby, which the host cannot. The player is closed, and the ticket void. */
  leave(player: Seat): Promise<void>;
  /**
   * Joins the rematch of a finished match. The first to ask opens it, and is its host; so does one for whom it has no
   * seat left. Asking again gives the same seat.
   */
  rematch(player: Seat, keys?: Keys): Promise<Seat>;
  /** A finished match, as the text of a file for the stock client and `takeback replay`. */
  export(ticket: string): Promise<string>;
  /** The address at which anyone can watch a finished match. It gives no seat, and is the same for all its players. */
  replayLink(ticket: string): Promise<string>;
  /** The match of such a link. */
  recording(link: string): Promise<Recording>;
  /** What has been gathered under a profile's key. */
  profile(key?: string): Promise<Profile>;
  /** All that the server keeps of a profile. */
  download(key?: string): Promise<PlayerData>;
  /** Erases that, and takes the player's name out of every match. It cannot be undone, and all the profile's keys are then `revoked`. */
  erase(key?: string): Promise<void>;
}

/** A random secret, such as the key of a new guest profile. The server needs no word of it beforehand. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export interface ConnectOptions {
  /** A sign-in. Every call that takes a profile is then the account's, and a key that is given has its record joined to it. */
  readonly token?: Token | undefined;
}

/** With `typeof game`, from an `import type`, the compiler checks commands, inputs and fields against that game. */
export function connect<Game extends TypedGame = never>(
  address: [Game] extends [never] ? never : string,
  options?: ConnectOptions,
): Server<PlayerOf<Game>, PicksOf<Game>>;
/** Nothing is sent until the first call. */
export function connect(address: string, options?: ConnectOptions): Server;
export function connect(address: string, options?: ConnectOptions): Server<object, object> {
  return serverAt(address, options?.token);
}

function serverAt(address: string, token: Token | undefined): Server {
  const url = address.replace(/\/+$/, "");
  const server: Endpoint = { url, token };
  let terrains: Terrains = new Map();
  const admit = (route: string, body: object): Promise<Admission> =>
    call(server, `${route}?client=${CLIENT_LEVEL}`, body);
  const sit = async (route: string, body: object, held: Terrains = new Map()): Promise<Player> => {
    const admission = checkProtocol(await admit(route, presenting(body, [...held.keys()])));
    const { ticket, terrainHash, terrain = held.get(terrainHash ?? "") } = admission;
    if (!terrain) throw unreachable(url);
    terrains = withTerrain(terrains, terrainHash, terrain);
    const own = terrainHash === undefined ? [] : [terrainHash];
    const readmit = (epoch: number): Promise<Admission> =>
      ticket ? admit("resume", presenting({ ticket, epoch }, own)) : admit(route, presenting(body, own));
    return new Player(url, { ...admission, terrain }, await openLink(url, admission), readmit);
  };
  const failedAttempts = new Map<string, string>();
  const join = (invite: string, { name, side, picks, profile }: Guest): Promise<Player> => {
    const who = JSON.stringify([invite, name, profile]);
    const attempt = failedAttempts.get(who) ?? newKey();
    failedAttempts.delete(who);
    return sit("join", { invite, name, side, picks, profile, attempt }).catch((error: unknown) => {
      failedAttempts.set(who, attempt);
      throw error;
    });
  };
  const mine = (request: MineRequest): Promise<MyMatches> => call(server, "mine", request);
  return {
    mine,
    matches: async (profile) => (await call<MyMatches>(server, "mine", { profile })).matches,
    open: (matchId, profile, seat) => sit("open", { matchId, profile, seat }),
    hide: async (matchId, profile, hidden) => void (await call(server, "hide", { matchId, profile, hidden })),
    ...deviceCalls(server),
    ...pushCalls(server),
    ...leaderboardCalls(server),
    ...signInCalls(server),
    list: async () => (await call<{ matches: Listing[] }>(url, "matches")).matches,
    quick: (request) => sit("quick", request),
    watch: (invite, sideKey) => sit("watch", { invite, sideKey }, terrains),
    handOver: async (ticket) => (await call<{ code: string }>(server, "handover", { ticket })).code,
    claim: (code) => sit("claim", { code }),
    async leave(player) {
      await player.close();
      await call(server, "leave", { ticket: player.ticket });
    },
    // With a token any key stands for the account, whose seat in the rematch is then looked for.
    rematch: (player, keys = {}) =>
      joinRematch(player, { ...keys, profile: keys.profile ?? (token ? newKey() : undefined) }, sit, mine),
    export: async (ticket) => JSON.stringify(await call(server, "export", { ticket })),
    replayLink: async (ticket) =>
      replayLinkTo(url, (await call<{ key: string }>(server, "replay/link", { ticket })).key),
    recording: (link) => openRecording(url, link),
    catalogue: () => call(url, "games"),
    create: (request) => sit("matches", request),
    join,
    resume: (ticket) => sit("resume", { ticket }, terrains),
    download: (profile) => call(server, "data", { profile }),
    erase: async (profile) => void (await call(server, "erase", { profile })),
    profile: (profile) => call(server, "profile", { profile }),
  };
}
