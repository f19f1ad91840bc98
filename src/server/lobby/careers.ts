import type { Logger } from "pino";
import type { Career, Profile } from "../../../shared/protocol/profile.ts";
import type { JoinRequest } from "../../../shared/protocol/requests.ts";
import { CpuAccount, type Thread } from "../scheduling/cpu-account.ts";
import { fromStore, refused } from "../session/refusals.ts";
import { checkMayJoin } from "../session/sanctions.ts";
import type { JoinEntry } from "../store/entry.ts";
import { hashOf } from "../store/hash.ts";
import type { Journal } from "../store/journal.ts";
import { accountDataFor } from "./account-data.ts";
import type { Profiles } from "./profiles.ts";
import { ProgressReader } from "./progress-reader.ts";
import type { ServedGame } from "./served-game.ts";

interface CareersOptions {
  readonly servedGames: ReadonlyMap<string, ServedGame>;
  readonly journal: Journal;
  readonly profiles: Profiles;
  readonly thread: Thread;
  readonly log: Logger;
}

type Guest = Pick<JoinRequest, "name" | "side" | "picks" | "profile">;

const NO_CAREER: Career = { learnt: [], achievements: [], statistics: {}, levelsWon: {} };

/** What a profile has gathered: for its player to see, and to bring to a match. */
export class Careers {
  readonly #options: CareersOptions;
  readonly #progress: ProgressReader;

  constructor(options: CareersOptions) {
    this.#options = options;
    this.#progress = new ProgressReader(options.journal, options.log);
  }

  /** A key that has earned nothing yet has an empty profile, so there is nothing to sign up for. */
  async profile(key: string, address: string): Promise<Profile> {
    const { profiles, servedGames } = this.#options;
    return this.#profileIn([...servedGames.values()], (await profiles.identify(key)).profile, address);
  }

  /** What the profile has goes into the journal, so that a replay does not depend on what it gains later. It rejects for a player who is banned. */
  async entryFor(
    { name, side, picks, profile: key }: Guest,
    game: string,
    ticket: string,
    address: string,
  ): Promise<JoinEntry> {
    const { journal, profiles, servedGames, log } = this.#options;
    const entry = { type: "join", name, side, picks, ticketHash: hashOf(ticket) } as const;
    if (key === undefined) return entry;
    const identity = await profiles.identify(key);
    const { profile } = identity;
    const sanctions = await fromStore(journal.moderation.sanctionsOn(profile), log);
    const verdict = checkMayJoin(sanctions);
    if (!verdict.ok) throw refused(verdict);

    const served = servedGames.get(game);
    const { games } = await this.#profileIn(served ? [served] : [], profile, address);
    const { learnt = [], progress } = games[game] ?? {};
    const guest = {
      profile,
      lore: learnt,
      account: accountDataFor(served?.game, identity, log),
      ...(progress && {
        progress: { version: progress.version, data: progress.data },
        locks: progress.locks,
      }),
    };
    return { ...entry, name: sanctions.find(({ kind }) => kind === "rename")?.name ?? name, guest };
  }

  /** With its progress in these games. */
  async #profileIn(served: readonly ServedGame[], profile: string, address: string): Promise<Profile> {
    const { journal, thread, log } = this.#options;
    const careers = new Map(Object.entries((await fromStore(journal.profile(profile), log)).games));
    const account = CpuAccount.ofRequest(thread, address);
    for (const { game } of served) {
      const progress = await fromStore(this.#progress.read(profile, game, account), log);
      if (progress) careers.set(game.name, { ...(careers.get(game.name) ?? NO_CAREER), progress });
    }
    return { games: Object.fromEntries(careers) };
  }
}
