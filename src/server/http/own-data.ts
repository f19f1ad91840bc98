import { type RequestHandler, Router } from "express";
import { ok } from "../../../shared/protocol/reply.ts";
import { profileSchema } from "../../../shared/protocol/requests.ts";
import type { OwnData } from "../moderation/own-data.ts";
import { type AnswerOptions, answeringWith } from "./answers.ts";

export interface OwnDataOptions extends AnswerOptions {
  readonly ownData: OwnData;
}

/** A player's download and erasure. They are mounted after `apiRoutes`, which counts the call and reads its body. */
export function ownDataRoutes(options: OwnDataOptions): Router {
  const { ownData, limits } = options;
  const counted = (answer: (key: string, address: string) => Promise<object>): RequestHandler =>
    answeringWith(options)(profileSchema, async ({ profile }, address) => {
      await limits.dataRequests.spend(address);
      return answer(profile, address);
    });
  const download = counted((key, address) => ownData.download(key, address));
  const erase = counted((key) => ownData.erase(key).then(() => ok));
  return Router().post("/data", download).post("/erase", erase);
}
