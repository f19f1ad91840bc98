/** How every route of the API reads its request and writes its answer. */
import type { Request, RequestHandler, Response } from "express";
import { z } from "zod";
import { parse } from "../../../shared/protocol/parse.ts";
import { type Accounts, SIGN_IN_REQUIRED } from "../accounts/accounts.ts";
import { CpuAccount, type Thread } from "../scheduling/cpu-account.ts";
import { refused } from "../session/refusals.ts";
import type { AddressLimits } from "./address-limits.ts";
import { bearerOf } from "./secrets.ts";

export interface AnswerOptions {
  readonly limits: AddressLimits;
  readonly thread: Thread;
  /** Undefined if sign-in is off. A token is then ignored, as it may be a proxy's. */
  readonly accounts?: Accounts | undefined;
}

/** In the place of a key that a request with a token has left out, so that its body parses. */
const NO_KEY = "-".repeat(22);

/** Makes a route of a function from the parsed body to the answer. */
export type Answering = <T>(
  schema: z.ZodType<T>,
  answer: (body: T, address: string, request: Request) => Promise<object>,
) => RequestHandler;

/** With `takesSeat`, the routes are among those that a server may require a sign-in for. */
export function answeringWith(options: AnswerOptions, { takesSeat = false } = {}): Answering {
  return (schema, answer) => async (request, response) => {
    const address = options.limits.addressOf(request);
    const { accounts } = options;
    const body = accounts
      ? await signedBodyOf(request, schema, accounts, takesSeat)
      : bodyOf(request, schema);
    await send(options, response, await answer(body, address, request));
  };
}

/** The one place where a token counts: in any body that can have a `profile`, that becomes the account's key. */
async function signedBodyOf<T>(
  request: Request,
  schema: z.ZodType<T>,
  accounts: Accounts,
  takesSeat: boolean,
): Promise<T> {
  const token = bearerOf(request);
  const isRequired = takesSeat && accounts.isRequired;
  if (token === undefined) {
    if (isRequired) throw refused(SIGN_IN_REQUIRED);
    return bodyOf(request, schema);
  }
  if (!takesProfile(schema)) {
    if (isRequired) await accounts.checkMaySit(token);
    return bodyOf(request, schema);
  }
  const body = parsedAs(schema, { profile: NO_KEY, ...request.body });
  return { ...body, profile: await accounts.keyFor(token, request.body?.profile) };
}

function takesProfile(schema: z.ZodType): boolean {
  return schema instanceof z.ZodObject && "profile" in schema.shape;
}

/** An answer can hold a megabyte of terrain, so writing it is work for which the address waits and pays. */
export async function send(
  { limits, thread }: AnswerOptions,
  response: Response,
  body: object,
): Promise<void> {
  const account = CpuAccount.ofRequest(thread, limits.addressOf(response.req));
  await account.nextSlice(true);
  account.run(() => response.set("Cache-Control", "no-store").json(body));
}

export function bodyOf<T>({ body }: Request, schema: z.ZodType<T>): T {
  return parsedAs(schema, body);
}

/** In the query of any of the operator's lists. */
export const pageLimit = z.coerce.number().int().min(1).max(1000).default(100);

export function queryOf<T>({ query }: Request, schema: z.ZodType<T>): T {
  return parsedAs(schema, { ...query });
}

function parsedAs<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = parse(schema, value);
  if (!parsed.ok) throw refused(parsed);
  return parsed.value;
}
