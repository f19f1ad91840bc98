/** Calls of the admin API, which docs/admin.md describes. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { RefusedError } from "../../../shared/protocol/reply.ts";
import { fetchAnswer } from "../connection/api.ts";
import { Observable } from "../input/observable.ts";
import { messageOf, useObservable } from "../screens/widgets/hooks.ts";
import { serverUrl } from "../server-address.ts";
import { adminToken, bearer } from "./token.tsx";

export interface AdminRequest {
  readonly method?: "POST" | "DELETE";
  /** Under `/admin`, a segment each. */
  readonly path: readonly string[];
  readonly query?: Readonly<Record<string, string>>;
  readonly body?: object;
}

export const PAGE_LENGTH = "25";

/** What the operator did last, in words. Whatever is shown is fetched again when this is set. */
export const lastChange = new Observable<{ readonly words?: ComponentChildren }>({});

/** Every failure is a `RefusedError`. A token that has stopped being good is forgotten. */
export async function send<T>(request: AdminRequest, token = adminToken.value): Promise<T> {
  try {
    return await fetchAnswer(serverUrl().replace(/\/$/, ""), routeOf(request), {
      method: request.method,
      headers: { ...bearer(token), ...(request.body && { "Content-Type": "application/json" }) },
      body: JSON.stringify(request.body),
    });
  } catch (error) {
    if (error instanceof RefusedError && error.code === "wrong-token") adminToken.set("");
    throw error;
  }
}

export interface Fetched<T> {
  readonly value?: T;
  readonly problem?: string;
}

/** The answer to a GET. While it is fetched again after a change, the former one stays. */
export function useFetched<T>(request: AdminRequest): Fetched<T> {
  const [fetched, setFetched] = useState<Fetched<T>>({});
  useEffect(() => {
    let isWanted = true;
    send<T>(request).then(
      (value) => isWanted && setFetched({ value }),
      (error: unknown) => isWanted && setFetched({ problem: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [routeOf(request), useObservable(lastChange)]);
  return fetched;
}

function routeOf({ path, query }: AdminRequest): string {
  const route = ["admin", ...path].map(encodeURIComponent).join("/");
  return query ? `${route}?${new URLSearchParams(query)}` : route;
}
