/** What rules may know of a player's account. Only the fields that a game declares here reach its journal. */
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { frozen } from "../../../../shared/json.ts";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import type { World } from "../world/world.ts";
import { type Variable, variable } from "./variable.ts";

export type AccountValue = string | number | boolean | readonly string[];
export type AccountValues = { readonly [field: string]: AccountValue };

/** The type of each field, from its default. */
type Widened<Defaults> = {
  readonly [Field in keyof Defaults]: Defaults[Field] extends string
    ? string
    : Defaults[Field] extends number
      ? number
      : Defaults[Field] extends boolean
        ? boolean
        : readonly string[];
};

/** For the game's `account`. Call `of` in `setup`, in a handler, or inside `onResolve`. */
export interface AccountData<Values = AccountValues> {
  /** What the seat's player had on joining. A guest and a bot have the defaults. */
  of(world: World, seat: number): Values;
  /** @internal */
  readonly defaults: AccountValues;
}

export const accountOf = (seat: number): Variable<AccountValues | null> =>
  variable<AccountValues | null>(`takeback: account of seat ${seat}`, null);

/** Each field is given by its default: a string, a number, a boolean or a list of strings. */
export function defineAccount<Defaults extends AccountValues>(
  defaults: Defaults,
): AccountData<Widened<Defaults>>;
export function defineAccount(given: AccountValues): AccountData {
  for (const [field, value] of Object.entries(given)) {
    if (!isAccountValue(value))
      throw new TypeError(
        `The account's field "${field}" needs a string, a number, a boolean or a list of strings as its default.`,
      );
  }
  const defaults = frozen(given, "The account's defaults");
  const account: AccountData = {
    defaults,
    of(world, seat) {
      if (world.account !== account)
        throw new Error("This is not the game's account data. Pass it to defineGame as `account`.");
      if (world.seats[seat] === undefined) throw new RangeError(`The match has no seat ${seat}.`);
      // A stored match may be of a version that declared other fields.
      return { ...defaults, ...declaredIn(account, world.get(accountOf(seat)) ?? {}).values };
    },
  };
  return account;
}

export function isAccountValue(value: unknown): value is AccountValue {
  if (Array.isArray(value)) return Array.from(value).every((item) => typeof item === "string");
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** The declared fields of some data. `unfit` names those that are of another type, or beyond the limit on size. */
export function declaredIn(
  { defaults }: AccountData,
  data: Readonly<Record<string, unknown>>,
): { values: AccountValues; unfit: string[] } {
  let values: AccountValues = {};
  const unfit: string[] = [];
  for (const [field, usual] of Object.entries(defaults)) {
    const value = Object.hasOwn(data, field) ? data[field] : undefined;
    if (value === undefined) continue;
    const more = isAccountValue(value) && typeof value === typeof usual && { ...values, [field]: value };
    if (more && utf8ToBytes(JSON.stringify(more)).length <= LIMITS.accountDataBytes) values = more;
    else unfit.push(field);
  }
  return { values, unfit };
}
