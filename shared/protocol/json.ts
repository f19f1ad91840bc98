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

/** Throws on whatever JSON would lose, such as Infinity or a Map. */
export function checkJson(value: unknown, what: string): void {
  if (value === null || typeof value === "string" || typeof value === "boolean") return;
  if (typeof value === "number" && Number.isFinite(value)) return;
  if (Array.isArray(value)) {
    for (const item of value) checkJson(item, what);
  } else if (isObject(value) && Object.getPrototypeOf(value) === Object.prototype) {
    for (const key in value) if (value[key] !== undefined) checkJson(value[key], what);
  } else {
    throw new TypeError(`${what} can hold only plain JSON, and not ${String(value)}.`);
  }
}

/** A deep copy, as it would come back from a store. */
export function cloneJson(value: Json): Json {
  if (typeof value !== "object" || value === null) return value === 0 ? 0 : value;
  if (isList(value)) return value.map(cloneJson);
  const copy = { ...value };
  for (const key in copy) {
    const item = copy[key];
    if (item === undefined) delete copy[key];
    else if (item === 0 || typeof item === "object") copy[key] = cloneJson(item);
  }
  return copy;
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
