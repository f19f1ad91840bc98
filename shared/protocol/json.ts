/** A value that comes back from `JSON.stringify` and `JSON.parse` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Whether two plain values would be stored alike, the order of keys aside. Parts that they share cost nothing. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  if (Array.isArray(a) && Array.isArray(b)) {
    if (a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!sameJson(a[index], b[index])) return false;
    return true;
  }
  let unmatched = 0;
  for (const key in a) {
    const item = a[key];
    if (item === undefined) continue;
    if (!sameJson(item, b[key])) return false;
    unmatched++;
  }
  for (const key in b) if (b[key] !== undefined) unmatched--;
  return unmatched === 0;
}

/** The properties of `after` that `before` does not have alike. Undefined if there are none. */
export function differences<T extends object>(before: T | undefined, after: T): Partial<T> | undefined {
  if (!before || before === after) return before ? undefined : after;
  let changes: Partial<T> | undefined;
  for (const key in after) {
    if (sameJson(before[key], after[key])) continue;
    changes ??= {};
    changes[key] = after[key];
  }
  return changes;
}

/** Throws on whatever JSON would lose, such as Infinity or a Map. */
export function checkJson(value: unknown, what: string): void {
  if (isScalar(value)) return;
  if (Array.isArray(value)) {
    for (const item of value) if (!isScalar(item)) checkJson(item, what);
  } else if (isObject(value) && Object.getPrototypeOf(value) === Object.prototype) {
    for (const key in value) {
      const item = value[key];
      if (item !== undefined && !isScalar(item)) checkJson(item, what);
    }
  } else {
    throw new TypeError(`${what} can hold only plain JSON, and not ${String(value)}.`);
  }
}

/** A deep copy, as it would come back from a store: without -0, and without keys that hold nothing. */
export function cloneJson(value: Json): Json {
  if (typeof value !== "object" || value === null) return value === 0 ? 0 : value;
  if (isList(value)) {
    const items = value.slice();
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (item === 0 || isObject(item)) items[index] = cloneJson(item);
    }
    return items;
  }
  const copy: Record<string, Json> = {};
  for (const key in value) {
    const item = value[key];
    if (item !== undefined) copy[key] = item === 0 || isObject(item) ? cloneJson(item) : item;
  }
  return copy;
}

function isScalar(value: unknown): boolean {
  return value === null || typeof value === "boolean" || typeof value === "string" || Number.isFinite(value);
}

function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null;
}

function isList(value: Json): value is readonly Json[] {
  return Array.isArray(value);
}

/** A checked copy that cannot be changed. */
export function frozen<T extends Json>(value: T, what: string): T;
export function frozen(value: Json, what: string): Json {
  checkJson(value, what);
  return freeze(cloneJson(value));
}

function freeze(value: Json): Json {
  if (typeof value !== "object" || value === null) return value;
  for (const item of Object.values(value)) freeze(item);
  return Object.freeze(value);
}
