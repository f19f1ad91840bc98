import { existsSync } from "node:fs";
import { parseEnv } from "node:util";
import { z } from "zod";
import { readFile } from "../levels/read-level.ts";
import { UsageError } from "./usage-error.ts";

const WEB_ADDRESS = "an address such as https://play.example.com";
const PORT_RANGE = "a whole number from 0 to 65535";

const webAddress = z.url({ protocol: /^https?$/, error: WEB_ADDRESS });

const schema = z.object({
  PORT: z
    .string()
    .regex(/^\d+$/, PORT_RANGE)
    .transform(Number)
    .pipe(z.number().max(65535, PORT_RANGE))
    .default(2567),
  HOST: z.string().default("127.0.0.1"),
  PUBLIC_ADDRESS: webAddress.transform((address) => address.replace(/\/+$/, "")).optional(),
  ALLOWED_ORIGINS: z
    .string()
    .transform((list) => list.split(/[\s,]+/).filter((each) => each !== ""))
    .pipe(z.array(webAddress.transform((address) => new URL(address).origin)))
    .default([]),
  LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "debug, info, warn, error or silent")
    .default("info"),
});

export type Settings = z.infer<typeof schema>;

/** From the environment, or else from `.env` in the working folder. An empty value counts as none. */
export function readSettings(environment: NodeJS.ProcessEnv = process.env, file = ".env"): Settings {
  const saved = existsSync(file) ? readFile(file, (text) => parseEnv(text)) : {};
  const all = [...Object.entries(saved), ...Object.entries(environment)];
  const given = Object.fromEntries(
    all.map(([name, value = ""]) => [name, value.trim()]).filter(([, value]) => value),
  );
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path: [name], message }) => {
    return `${String(name)} is ${JSON.stringify(given[String(name)])}, but takes ${message}.`;
  });
  throw new UsageError(faults.join("\n"));
}
