import { RefusedError } from "../../../shared/protocol/reply.ts";

const TIMEOUT_MS = 30_000;

/**
 * A sign-in's token, or a function that is asked for it before each call. If the server refuses one, the function is
 * asked again with that token, and the call is repeated once if it gives another. Undefined is a guest.
 */
export type Token = string | ((refused?: string) => string | undefined | Promise<string | undefined>);

/** A server, and whom it is called as. */
export interface Endpoint {
  readonly url: string;
  readonly token?: Token | undefined;
}

export function unreachable(url: string): RefusedError {
  return new RefusedError("unreachable", `The server at ${url} cannot be reached.`);
}

/** Calls a route of the lobby: a POST if there is a body. A bare address sends no token. It rejects with a `RefusedError`. */
export async function call<T>(
  server: Endpoint | string,
  route: string,
  body?: object,
  headers: Record<string, string> = {},
): Promise<T> {
  if (typeof server === "string") return request(server, route, body, headers);
  const { url, token } = server;
  const sendWith = (bearer: string | undefined): Promise<T> => {
    if (!bearer) return request(url, route, body, headers);
    if (!/^[\x21-\x7e]+$/.test(bearer))
      throw new RefusedError("wrong-token", "A token takes ASCII letters, digits and signs, and no space.");
    return request(url, route, body, { Authorization: `Bearer ${bearer}`, ...headers });
  };
  if (typeof token !== "function") return sendWith(token);
  const first = await token();
  return sendWith(first).catch(async (error: unknown) => {
    const isRefused = error instanceof RefusedError && error.code === "wrong-token";
    const next = isRefused && first ? await token(first) : undefined;
    if (!next || next === first) throw error;
    return sendWith(next);
  });
}

function request<T>(
  url: string,
  route: string,
  body: object | undefined,
  headers: Record<string, string>,
): Promise<T> {
  const post = {
    method: "POST",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  return fetchAnswer(url, `api/${route}`, { headers, ...(body && post) });
}

/** The JSON that a path of the server answers with. It rejects with a `RefusedError`. */
export async function fetchAnswer<T>(url: string, path: string, init: RequestInit): Promise<T> {
  const { ok, answer } = await fetch(`${url}/${path}`, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) })
    .then(async (response) => ({ ok: response.ok, answer: JSON.parse(await response.text()) }))
    .catch(() => Promise.reject(unreachable(url)));
  if (ok) return answer;
  if (typeof answer?.code !== "string") throw unreachable(url);
  throw new RefusedError(answer.code, answer.message, answer.retryAfterSeconds);
}
