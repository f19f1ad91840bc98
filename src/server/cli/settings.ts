import { z } from "zod";
import { LIMITS, QUOTAS } from "../../../shared/protocol/limits.ts";
import { ISSUER_FORM, isIssuer } from "../accounts/options.ts";
import { isProxyRule } from "../http/address-limits.ts";
import { RETENTION } from "../lobby/sweeper.ts";
import { isService, SERVICE_FORM } from "../push/services.ts";
import { CONTACT_FORM, isContact } from "../push/vapid.ts";
import {
  areWebhookSecrets,
  isWebhookUrl,
  WEBHOOK_SECRET_FORM,
  WEBHOOK_URL_FORM,
} from "../results/webhook-options.ts";
import { readEnvFile, type SettingKind } from "./env-file.ts";
import { UsageError } from "./usage-error.ts";

const WEB_ADDRESS = "an address such as https://play.example.com";
const PORT_RANGE = "a whole number from 0 to 65535";
const PROXIES = "addresses or subnets, such as 10.0.0.2, 172.16.0.0/12 or loopback";

/** Their values may hold a password, and are never printed. */
const SECRETS: Readonly<Record<string, SettingKind>> = {
  DATABASE_URL: "secret",
  REDIS_URL: "secret",
  ADMIN_TOKEN: "secret",
  OIDC_CLIENT_SECRET: "secret",
  SERVER_PASSWORD: "phrase",
  WEBHOOK_URL: "secret",
  WEBHOOK_SECRET: "phrase",
};

/** As Compose publishes a port on one address, from the same `.env`. */
const ADDRESS_AND_PORT = /^(?:([\d.]+)|\[([\da-f:]+)\]):(\d+)$/i;

const list = z.string().transform((text) => text.split(/[\s,]+/).filter((each) => each !== ""));
const count = z
  .string()
  .regex(/^0*[1-9]\d*$/, "a whole number above 0")
  .transform(Number);
const days = z
  .string()
  .regex(/^(forever|(?=.*[1-9])\d*\.?\d+)$/, "a number of days above 0, or forever")
  .transform((text) => (text === "forever" ? Infinity : Number(text)));
const port = z.string().regex(/^\d+$/, PORT_RANGE).transform(Number).pipe(z.number().max(65535, PORT_RANGE));
/** All after a `#` is a fragment, so the start of the password would be taken for a port. */
const storeAddress = z
  .string()
  .regex(/^[^#]*$/, { error: "an address with each # written as %23", abort: true });
const webAddress = z.url({ protocol: /^https?$/, error: WEB_ADDRESS });
const pushService = z
  .string()
  .transform((origin) => origin.replace(/\/$/, ""))
  .refine(isService, SERVICE_FORM);

export const settingsSchema = z.object({
  PORT: port.default(2567),
  METRICS_PORT: port.optional(),
  HOST: z.string().default("127.0.0.1"),
  PUBLIC_ADDRESS: webAddress.transform((address) => address.replace(/\/+$/, "")).optional(),
  ALLOWED_ORIGINS: list.pipe(z.array(webAddress.transform((address) => new URL(address).origin))).default([]),
  TRUSTED_PROXIES: list.pipe(z.array(z.string().refine(isProxyRule, PROXIES))).default([]),
  ADMIN_TOKEN: z
    .string()
    .regex(/^[\x21-\x7e]+$/, "ASCII letters, digits and signs, and no space")
    .optional(),
  SERVER_PASSWORD: z
    .string()
    .max(LIMITS.passwordLength, `at most ${LIMITS.passwordLength} characters`)
    .optional(),
  OIDC_ISSUER: z.string().refine(isIssuer, ISSUER_FORM).optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  SIGN_IN: z.enum(["optional", "required"], "optional or required").default("optional"),
  SIGN_IN_DAYS: count.default(30),
  GAME: z.string().optional(),
  LEVELS: z.string().optional(),
  DATA_DIR: z.string().default("data"),
  DATABASE_URL: storeAddress
    .regex(/^postgres(ql)?:\/\//, "an address such as postgres://user:password@host/database")
    .optional(),
  REDIS_URL: storeAddress
    .refine(
      (url) => /^rediss?:\/\//.test(url) && URL.canParse(url),
      "an address such as redis://:password@host",
    )
    .optional(),
  NODE_NAME: z
    .string()
    .regex(/^[\w-]{1,64}$/, "up to 64 letters, digits, _ and -")
    .optional(),
  PUSH: z.enum(["on", "off"], "on or off").default("on"),
  PUSH_SERVICES: list.pipe(z.array(pushService)).default([]),
  PUSH_CONTACT: z.string().refine(isContact, CONTACT_FORM).optional(),
  WEBHOOK_URL: z.string().refine(isWebhookUrl, WEBHOOK_URL_FORM).optional(),
  WEBHOOK_SECRET: list.refine(areWebhookSecrets, WEBHOOK_SECRET_FORM).optional(),
  KEEP_LOBBY_DAYS: days.default(RETENTION.lobbyDays),
  KEEP_ABANDONED_DAYS: days.default(RETENTION.abandonedDays),
  KEEP_FINISHED_DAYS: days.default(RETENTION.finishedDays),
  MAX_OPEN_MATCHES: count.default(QUOTAS.openMatches),
  MAX_ENTRIES_PER_MATCH: count.default(QUOTAS.entriesPerMatch),
  MAX_MATCHES_PER_HOUR: count.default(QUOTAS.matchesPerHour),
  MAX_SOCKETS: count.default(QUOTAS.sockets),
  MAX_CALLS_PER_MINUTE: count.default(QUOTAS.callsPerMinute),
  MAX_WRONG_INVITES_PER_MINUTE: count.default(QUOTAS.wrongInvitesPerMinute),
  MAX_WAIT_MS: count.default(QUOTAS.waitMs),
  MAX_HANG_SECONDS: count.default(QUOTAS.hangSeconds),
  LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "debug, info, warn, error or silent")
    .default("info"),
});

export type Settings = z.infer<typeof settingsSchema>;

/** From the environment, or else from `.env` in the working folder. An empty value counts as none. */
export function readSettings(environment: NodeJS.ProcessEnv = process.env, file = ".env"): Settings {
  const inEnvironment = filled(environment);
  const wanted = Object.keys(settingsSchema.shape).filter((name) => !(name in inEnvironment));
  const saved = readEnvFile(file, new Map(wanted.map((name) => [name, SECRETS[name] ?? "plain"])));
  const given = { ...filled(saved), ...inEnvironment };
  const [, v4, v6, published] = ADDRESS_AND_PORT.exec(given.PORT ?? "") ?? [];
  const result = settingsSchema.safeParse({ HOST: v4 ?? v6, ...given, PORT: published ?? given.PORT });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => {
    const name = String(path[0]);
    if (name in SECRETS) return `${name} takes ${message}.`;
    return `${name} is ${JSON.stringify(given[name])}, but takes ${message}.`;
  });
  throw new UsageError(faults.join("\n"));
}

function filled(values: NodeJS.Dict<string>): Record<string, string> {
  const trimmed = Object.entries(values).map(([name, value = ""]) => [name, value.trim()]);
  return Object.fromEntries(trimmed.filter(([, value]) => value));
}
