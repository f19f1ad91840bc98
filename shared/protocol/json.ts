/** A value that comes back from `JSON.stringify` and `JSON.parse` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Whether two plain values would be stored alike. The order of keys counts. */
export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** A deep copy. It throws on whatever JSON would lose, such as Infinity or a Map. */
export function cloneJson(value: Json, what: string): Json {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value + 0;
  if (isList(value)) return value.map((item) => cloneJson(item, what));
  if (typeof value !== "object" || Object.getPrototypeOf(value) !== Object.prototype) {
    throw new TypeError(`${what} can hold only plain JSON, and not ${String(value)}.`);
  }
  const copy: Record<string, Json> = {};
  for (const key in value) {
    const item = value[key];
    if (item !== undefined) copy[key] = cloneJson(item, what);
  }
  return copy;
}

function isList(value: Json): value is readonly Json[] {
  return Array.isArray(value);
}

/** The same, and it cannot be changed. */
export function frozen<T extends Json>(value: T, what: string): T;
export function frozen(value: Json, what: string): Json {
  return freeze(cloneJson(value, what));
}

function freeze(value: Json): Json {
  if (typeof value === "object" && value !== null) for (const item of Object.values(value)) freeze(item);
  return Object.freeze(value);
}
