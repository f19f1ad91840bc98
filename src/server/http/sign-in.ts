import { type Request, Router } from "express";
import { ok, refuse } from "../../../shared/protocol/reply.ts";
import { nothingSchema } from "../../../shared/protocol/requests.ts";
import { beginSchema, finishSchema, signOutSchema } from "../../../shared/protocol/sign-in.ts";
import { type Accounts, SIGN_IN_REQUIRED } from "../accounts/accounts.ts";
import { refused } from "../session/refusals.ts";
import { type AnswerOptions, answeringWith } from "./answers.ts";
import type { OriginRule } from "./origins.ts";
import { bearerOf } from "./secrets.ts";

interface SignInRouteOptions extends AnswerOptions {
  readonly allows: OriginRule;
}

const OFF = refuse("sign-in-off", "This server has no sign-in.");
const FOREIGN_PAGE = refuse("invalid", "page: Expected a page of this server, or of its ALLOWED_ORIGINS");

/** They are mounted after `apiRoutes`, which counts the call and reads its body. */
export function signInRoutes(options: SignInRouteOptions): Router {
  const { limits, allows } = options;
  const answering = answeringWith(options);
  const accounts = (): Accounts => {
    if (!options.accounts) throw refused(OFF);
    return options.accounts;
  };
  const checkLogin = async (page: string, address: string, { headers }: Request): Promise<void> => {
    if (!allows({ headers: { origin: new URL(page).origin, host: headers.host } }))
      throw refused(FOREIGN_PAGE);
    await limits.logins.spend(address);
  };

  const begin = answering(beginSchema, async (body, address, request) => {
    await checkLogin(body.page, address, request);
    return accounts().begin(body);
  });
  const finish = answering(finishSchema, async (body, address, request) => {
    await checkLogin(body.page, address, request);
    return { token: await accounts().finish(body) };
  });
  const describe = answering(nothingSchema, async (_body, _address, request) => {
    const [known, token] = [accounts(), bearerOf(request)];
    if (token === undefined) throw refused(SIGN_IN_REQUIRED);
    return known.describe(token);
  });
  const signOut = answering(signOutSchema, async ({ profile, everywhere = false }) => {
    await accounts().signOut(profile, everywhere);
    return ok;
  });

  return Router()
    .post("/sign-in/begin", begin)
    .post("/sign-in/finish", finish)
    .post("/account", describe)
    .post("/sign-out", signOut);
}
