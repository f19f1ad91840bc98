import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { refuse } from "../../../shared/protocol/reply.ts";
import type { Account, BeginRequest, FinishRequest, SignInStart } from "../../../shared/protocol/sign-in.ts";
import type { Game } from "../engine/definition/game.ts";
import { accountKey, signedInBy } from "../lobby/account-key.ts";
import { secret } from "../lobby/tickets.ts";
import { fromStore, refused } from "../session/refusals.ts";
import { checkMayJoin } from "../session/sanctions.ts";
import type { AccountRow } from "../store/account-rows.ts";
import { hashOf } from "../store/hash.ts";
import type { Journal } from "../store/journal.ts";
import type { ProfileRows } from "../store/profile-rows.ts";
import { joinGuest } from "./join-guest.ts";
import type { OidcProvider } from "./oidc.ts";
import type { AccountOptions, Authenticate } from "./options.ts";
import { fromHook, nameAmong, onlyFields, type Person, subjectSchema, UNCHECKED } from "./person.ts";

interface AccountsOptions extends AccountOptions {
  readonly games: readonly Game[];
  readonly journal: Journal;
  readonly log: Logger;
}

/** Whom a token stands for. */
interface Holder extends Pick<Person, "name" | "data"> {
  readonly account: string;
  readonly profile: string;
  /** The id of the sign-in, if the token is one of this server's own. */
  readonly signIn?: string;
}

/** It tells this server's tokens from the host's. With its dot, a token cannot be passed off as a guest's key. */
const OWN_TOKEN = "takeback.";
const DAY_MS = 24 * 60 * 60 * 1000;

const WRONG_TOKEN = refuse("wrong-token", "That sign-in is wrong, or has ended. Sign in again.");
const NO_PROVIDER = refuse("sign-in-off", "This server has no provider to sign in with.");
export const SIGN_IN_REQUIRED = refuse("sign-in-required", "This takes a sign-in.");

/** The only way from a token to an account and its profile. docs/sign-in.md has the design. */
export class Accounts {
  readonly isRequired: boolean;
  readonly #options: AccountsOptions;
  /** The fields of an account's data that some game declares. */
  readonly #fields: ReadonlySet<string>;
  #provider: OidcProvider | undefined;

  constructor(options: AccountsOptions) {
    this.#options = options;
    this.isRequired = options.signIn?.required ?? false;
    this.#fields = new Set(options.games.flatMap(({ account }) => Object.keys(account?.defaults ?? {})));
  }

  /** The key that opens the token's profile for this one request. The record of a guest's key is first joined to it. */
  async keyFor(token: string, guestKey: string | undefined): Promise<string> {
    const { journal, log } = this.#options;
    const { account, profile, data, signIn } = await this.#holderOf(token);
    if (guestKey !== undefined) await fromStore(joinGuest(journal.profiles, hashOf(guestKey), account), log);
    // The host's tokens come and go, so there it is the key that tells one browser from another.
    const device = signIn ?? hashOf(`${profile} ${guestKey}`);
    return accountKey({ profile, device, account: { id: account, data }, token });
  }

  /** It rejects if the account is banned, which could otherwise play and talk by another's ticket. */
  async checkMaySit(token: string): Promise<void> {
    const { journal, log } = this.#options;
    const { profile } = await this.#holderOf(token);
    const verdict = checkMayJoin(await fromStore(journal.moderation.sanctionsOn(profile), log));
    if (!verdict.ok) throw refused(verdict);
  }

  async describe(token: string): Promise<Account> {
    const { profile, name } = await this.#holderOf(token);
    return { id: hashOf(`account ${profile}`).slice(0, 16), name };
  }

  async begin(request: BeginRequest): Promise<SignInStart> {
    return (await this.#oidc()).begin(request);
  }

  /** Gives a token of this server's own. Beyond the limit, the account's oldest sign-ins end. */
  async finish(request: FinishRequest): Promise<string> {
    const person = await (await this.#oidc()).finish(request);
    const token = OWN_TOKEN + secret(32);
    const { days = 30 } = this.#options.signIn?.oidc ?? {};
    await this.#change(async (rows) => {
      const { id: account } = await findOrMake(rows, person);
      await rows.accounts.signOut((await rows.accounts.signInsOf(account)).slice(LIMITS.signIns - 1));
      const times = { made_at: Date.now(), expires_at: Date.now() + days * DAY_MS };
      const details = { name: person.name, data: JSON.stringify(person.data) };
      await rows.accounts.addSignIn({ id: hashOf(token), account, ...details, ...times });
    });
    return token;
  }

  /** It takes a key from `keyFor`. A token of the host's stays good, and only the notifications end. */
  async signOut(key: string, everywhere: boolean): Promise<void> {
    const signedIn = signedInBy(key);
    if (!signedIn) throw refused(SIGN_IN_REQUIRED);
    const { device, profile, account } = signedIn;
    await this.#change(async (rows) => {
      if (!everywhere) return rows.accounts.signOut([device]);
      const devices = (await rows.deviceRows(profile)).map(({ id }) => id);
      return rows.accounts.signOut([...devices, ...(await rows.accounts.signInsOf(account.id))]);
    });
  }

  async #holderOf(token: string): Promise<Holder> {
    const { journal, authenticate, signIn, log } = this.#options;
    if (signIn?.oidc && token.startsWith(OWN_TOKEN)) {
      const row = await fromStore(journal.accounts.signIn(hashOf(token)), log);
      if (!row) throw refused(WRONG_TOKEN);
      const { id, account, profile, name, data } = row;
      return { signIn: id, account, profile, name, data: JSON.parse(data) };
    }
    if (!authenticate) throw refused(WRONG_TOKEN);
    const person = await this.#ask(authenticate, token);
    const { id, profile } =
      (await fromStore(journal.accounts.byId(idOf(person)), log)) ??
      (await this.#change((rows) => findOrMake(rows, person)));
    return { account: id, profile, name: person.name, data: person.data };
  }

  async #ask(authenticate: Authenticate, token: string): Promise<Person> {
    const { log } = this.#options;
    // The answer is read in here too, as a getter of the host's may throw.
    const ask = async (): Promise<Person | undefined> => {
      const answer = await authenticate(token);
      if (!answer) return undefined;
      const { id, name, data } = answer;
      return { issuer: "", subject: id, name: nameAmong([name]), data: onlyFields(this.#fields, data) };
    };
    const person = await fromHook("authenticate", ask, log);
    if (!person) throw refused(WRONG_TOKEN);
    if (subjectSchema.safeParse(person.subject).success) return person;
    log.error("authenticate must give an `id` that is a string of 1 to 255 characters, or else nothing");
    throw refused(UNCHECKED);
  }

  async #oidc(): Promise<OidcProvider> {
    const { signIn, log } = this.#options;
    if (!signIn?.oidc) throw refused(NO_PROVIDER);
    const { OidcProvider } = await import("./oidc.ts");
    this.#provider ??= new OidcProvider(signIn.oidc, this.#fields, log);
    return this.#provider;
  }

  #change<T>(work: (rows: ProfileRows) => Promise<T>): Promise<T> {
    const { journal, log } = this.#options;
    return fromStore(journal.profiles.change(work), log);
  }
}

function idOf({ issuer, subject }: Person): string {
  return hashOf(JSON.stringify([issuer, subject]));
}

/** A new account's profile has an id that is the hash of no key, and keeps settings from the start. */
async function findOrMake(rows: ProfileRows, person: Person): Promise<AccountRow> {
  const found = await rows.accounts.byId(idOf(person));
  if (found) return found;
  const { issuer, subject } = person;
  const account = { id: idOf(person), issuer, subject, profile: secret(32), made_at: Date.now() };
  await rows.accounts.add(account);
  await rows.putSettings(account.profile, {});
  return account;
}
