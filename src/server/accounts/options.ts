import { z } from "zod";
import type { SignInInfo } from "../../../shared/protocol/game-info.ts";
import { parse } from "../../../shared/protocol/parse.ts";

type Fields = Readonly<Record<string, unknown>>;

/** Whose a token is. */
export interface Authenticated {
  /** The player's lasting id in your own system, of 1 to 255 characters. */
  readonly id: string;
  /** Offered to the player in the field for their name. */
  readonly name?: string | null | undefined;
  /** A game gets those fields that it declares with `defineAccount`. The others are dropped. */
  readonly data?: Fields | undefined;
}

/** To refuse a token, it gives nothing. It is asked for each call that needs to know the player, and has 5 seconds. */
export type Authenticate = (
  token: string,
) => Authenticated | null | undefined | Promise<Authenticated | null | undefined>;

export interface OidcOptions {
  /** Such as "https://accounts.example.com". Plain http is for loopback only. */
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret: string;
  /** How long a sign-in lasts. 30 by default. */
  readonly days?: number | undefined;
  /** "openid profile" by default. */
  readonly scope?: string | undefined;
  /** Makes the account's data, as `authenticate` gives it, from the provider's claims at each login. */
  readonly data?: ((claims: Fields) => Fields | Promise<Fields>) | undefined;
}

export interface SignInOptions {
  /** Whether nobody may take a seat or watch without a sign-in. */
  readonly required?: boolean | undefined;
  readonly oidc?: OidcOptions | undefined;
  /**
   * With `authenticate`: a path of yours, such as "/auth/token", that the stock client fetches with the browser's
   * cookies. It answers `{ "token": "..." }`, or 401 to a guest.
   */
  readonly tokenPath?: string | undefined;
  /** With `tokenPath`: the address of your own page for signing in and out, which the stock client links to. */
  readonly page?: string | undefined;
}

export interface AccountOptions {
  /** Checks a token of your own system's, as given to `connect`. */
  readonly authenticate?: Authenticate | undefined;
  /** OpenID Connect, and whether a sign-in is required. Without it and `authenticate`, all players are guests. */
  readonly signIn?: SignInOptions | undefined;
}

export const ISSUER_FORM =
  "an https address such as https://accounts.example.com, or an http one on loopback";

export function isIssuer(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname, search, hash, username, password } = new URL(text);
  if (search || hash || username || password) return false;
  return (
    protocol === "https:" || (protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname))
  );
}

/** A slip in plain JavaScript must not leave open a server that was meant to require a sign-in. */
const shape = z.object({
  signIn: z.strictObject({
    required: z.boolean().optional(),
    oidc: z.unknown().optional(),
    tokenPath: z.string().optional(),
    page: z.string().optional(),
  }),
});

/** For the catalogue. Undefined if sign-in is off. It throws if the options are malformed, or do not go together. */
export function signInInfoOf({ authenticate, signIn = {} }: AccountOptions): SignInInfo | undefined {
  const checked = parse(shape, { signIn });
  if (!checked.ok) throw new Error(checked.message);
  const { required = false, oidc, tokenPath, page } = signIn;
  if (oidc) checkOidc(oidc);
  if (authenticate !== undefined && typeof authenticate !== "function")
    throw new Error("authenticate takes a function from a token to its account.");
  if (required && !oidc && !authenticate)
    throw new Error("signIn.required needs signIn.oidc or authenticate, or nobody could play.");
  if (tokenPath !== undefined && !authenticate)
    throw new Error("signIn.tokenPath needs authenticate, to check the tokens that it gives.");
  if (tokenPath !== undefined && !/^\/(?![/\\])/.test(tokenPath))
    throw new Error(
      `signIn.tokenPath is ${JSON.stringify(tokenPath)}, but takes a path such as "/auth/token".`,
    );
  if (page !== undefined && tokenPath === undefined)
    throw new Error("signIn.page needs signIn.tokenPath, from which the stock client then gets the token.");
  if (page !== undefined && !/^(\/|https?:\/\/)/.test(page))
    throw new Error(`signIn.page is ${JSON.stringify(page)}, but takes a path or a web address.`);
  return oidc || authenticate ? { required, oidc: oidc !== undefined, tokenPath, page } : undefined;
}

function checkOidc({ issuer, clientId, clientSecret, days = 1, scope = "openid" }: OidcOptions): void {
  if (!issuer || !clientId || !clientSecret)
    throw new Error("signIn.oidc needs an issuer, a clientId and a clientSecret.");
  if (!isIssuer(issuer))
    throw new Error(`signIn.oidc.issuer is ${JSON.stringify(issuer)}, but takes ${ISSUER_FORM}.`);
  if (!(Number.isFinite(days) && days > 0)) throw new Error("signIn.oidc.days takes a number above 0.");
  if (!scope.split(" ").includes("openid")) throw new Error('signIn.oidc.scope must include "openid".');
}
