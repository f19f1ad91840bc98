/** How every route of the API reads its request and writes its answer. */
import type { Request, RequestHandler, Response } from "express";
import type { z } from "zod";
import { parse } from "../../../shared/protocol/parse.ts";
import { CpuAccount, type Thread } from "../scheduling/cpu-account.ts";
import { refused } from "../session/refusals.ts";
import type { AddressLimits } from "./address-limits.ts";

export interface AnswerOptions {
  readonly limits: AddressLimits;
  readonly thread: Thread;
}

/** Makes a route of a function from the parsed body to the answer. */
export type Answering = <T>(
  schema: z.ZodType<T>,
  answer: (body: T, address: string, request: Request) => Promise<object>,
) => RequestHandler;

export function answeringWith(options: AnswerOptions): Answering {
  return (schema, answer) => async (request, response) => {
    const address = options.limits.addressOf(request);
    await send(options, response, await answer(bodyOf(request, schema), address, request));
  };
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

export function queryOf<T>({ query }: Request, schema: z.ZodType<T>): T {
  return parsedAs(schema, { ...query });
}

function parsedAs<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = parse(schema, value);
  if (!parsed.ok) throw refused(parsed);
  return parsed.value;
}
