/**
 * The authorization code flow, with PKCE, state and nonce. All three are derived from a secret that the browser keeps,
 * so the server stores nothing until a login is finished, any node can finish it, and no other browser can.
 */
import * as client from "openid-client";
import type { Logger } from "pino";
import { LIMITS } from "../../../shared/protocol/limits.ts";
import { type RefusedError, refuse } from "../../../shared/protocol/reply.ts";
import type { BeginRequest, FinishRequest, SignInStart } from "../../../shared/protocol/sign-in.ts";
import { refused } from "../session/refusals.ts";
import { hashOf } from "../store/hash.ts";
import type { OidcOptions } from "./options.ts";
import { fromHook, nameAmong, onlyFields, type Person, subjectSchema } from "./person.ts";

const UNREACHABLE = refuse(
  "sign-in-unavailable",
  "The sign-in provider cannot be reached just now. Try again.",
);
const CANCELLED = refuse("sign-in-cancelled", "The sign-in was cancelled, or the provider did not allow it.");
const MISCONFIGURED = refuse(
  "sign-in-unavailable",
  "The provider does not accept this server. Tell its operator.",
);
const FAILED = refuse("sign-in-failed", "The provider's answer is wrong, used or too old. Sign in again.");

/** So that a provider's new endpoints are found without a restart. */
const DISCOVERY_MS = 60 * 60 * 1000;

/** It is first contacted when somebody signs in, so one that is down holds up nothing else. */
export class OidcProvider {
  readonly #options: OidcOptions;
  readonly #fields: ReadonlySet<string>;
  readonly #log: Logger;
  #discovery: { readonly result: Promise<client.Configuration>; readonly at: number } | undefined;

  constructor(options: OidcOptions, fields: ReadonlySet<string>, log: Logger) {
    this.#options = options;
    this.#fields = fields;
    this.#log = log;
  }

  async begin({ attempt, page, fresh }: BeginRequest): Promise<SignInStart> {
    const { pkceCodeVerifier, expectedState, expectedNonce } = checksOf(attempt);
    const url = client.buildAuthorizationUrl(await this.#configuration(), {
      redirect_uri: new URL(page).href,
      scope: this.#options.scope ?? "openid profile",
      code_challenge: await client.calculatePKCECodeChallenge(pkceCodeVerifier),
      code_challenge_method: "S256",
      state: expectedState,
      nonce: expectedNonce,
      ...(fresh && { prompt: "login" }),
    });
    return { url: url.href, state: expectedState };
  }

  /** None of the provider's tokens is kept. */
  async finish({ attempt, page, answer }: FinishRequest): Promise<Person> {
    const configuration = await this.#configuration();
    const returned = Object.assign(new URL(page), { search: answer });
    const tokens = await client
      .authorizationCodeGrant(configuration, returned, checksOf(attempt))
      .catch((error: unknown) => Promise.reject(this.#refusalFor(error)));
    const identity = tokens.claims();
    if (!identity || !subjectSchema.safeParse(identity.sub).success) throw refused(FAILED);
    const { iss: issuer, sub: subject } = identity;
    const claims = { ...(await this.#userInfo(configuration, tokens.access_token, subject)), ...identity };
    const { data } = this.#options;
    const dataOf = async (): Promise<Person["data"]> => onlyFields(this.#fields, await data?.(claims));
    return {
      issuer,
      subject,
      name: nameAmong([claims.nickname, claims.preferred_username, claims.given_name, claims.name], subject),
      data: await fromHook("signIn.oidc.data", dataOf, this.#log),
    };
  }

  /** Many providers keep the profile out of the ID token. A name is not worth failing for, but a game's data is. */
  async #userInfo(
    configuration: client.Configuration,
    accessToken: string,
    subject: string,
  ): Promise<Readonly<Record<string, unknown>>> {
    if (!configuration.serverMetadata().userinfo_endpoint) return {};
    return client.fetchUserInfo(configuration, accessToken, subject).catch((error: unknown) => {
      if (this.#options.data) throw this.#refusalFor(error);
      return {};
    });
  }

  #configuration(): Promise<client.Configuration> {
    if (this.#discovery && Date.now() < this.#discovery.at + DISCOVERY_MS) return this.#discovery.result;
    const result = discover(this.#options).catch((error: unknown) => {
      this.#discovery = undefined;
      this.#log.warn(
        { reason: reasonOf(error) },
        "The sign-in provider could not be discovered at its issuer",
      );
      throw refused(UNREACHABLE);
    });
    this.#discovery = { result, at: Date.now() };
    return result;
  }

  #refusalFor(error: unknown): RefusedError {
    if (error instanceof client.AuthorizationResponseError && error.error === "access_denied")
      return refused(CANCELLED);
    this.#log.warn({ reason: reasonOf(error) }, "A sign-in failed");
    if (isOwnClientRefused(error)) return refused(MISCONFIGURED);
    const isTimeout = error instanceof client.ClientError && error.code === "OAUTH_TIMEOUT";
    const isOffline = error instanceof TypeError && error.message === "fetch failed";
    return refused(isTimeout || isOffline ? UNREACHABLE : FAILED);
  }
}

/** The provider says so in the body of its answer, or by a challenge. */
function isOwnClientRefused(error: unknown): boolean {
  if (error instanceof client.ResponseBodyError) return error.error === "invalid_client";
  return (
    error instanceof client.WWWAuthenticateChallengeError &&
    error.cause.some(({ parameters }) => parameters.error === "invalid_client")
  );
}

function checksOf(attempt: string): Record<"pkceCodeVerifier" | "expectedState" | "expectedNonce", string> {
  return {
    pkceCodeVerifier: hashOf(`verifier ${attempt}`),
    expectedState: hashOf(`state ${attempt}`),
    expectedNonce: hashOf(`nonce ${attempt}`),
  };
}

function discover({ issuer, clientId, clientSecret }: OidcOptions): Promise<client.Configuration> {
  // A provider that lists no methods takes Basic, by the standard.
  const authentication: client.ClientAuth = (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes("client_secret_post");
    return (takesPost ? client.ClientSecretPost : client.ClientSecretBasic)(clientSecret)(server, ...request);
  };
  const url = new URL(issuer);
  const insecure = url.protocol === "http:" ? [client.allowInsecureRequests] : [];
  return client.discovery(url, clientId, undefined, authentication, {
    timeout: LIMITS.signInSeconds,
    // Without it, the library trusts the connection and does not check an ID token's signature.
    execute: [client.enableNonRepudiationChecks, ...insecure],
  });
}

/** Only the library's own words and the protocol's error code: the error's other properties hold claims and tokens. */
function reasonOf(error: unknown): string {
  if (!(error instanceof Error) || error instanceof SyntaxError) return "unreadable";
  const code = "error" in error && typeof error.error === "string" ? ` (${error.error.slice(0, 40)})` : "";
  return `${error.message}${code}${error.cause instanceof Error ? `: ${reasonOf(error.cause)}` : ""}`;
}
