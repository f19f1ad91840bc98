/** A value that comes back from `JSON.stringify` and `JSON.parse` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Whether two plain values would be stored alike. The order of keys counts. */
export function sameJson(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** A deep copy. On small values it is several times quicker than `structuredClone`. */
export function cloneJson(value: Json): Json {
  if (typeof value !== "object" || value === null) return value;
  if (isList(value)) return value.map(cloneJson);
  const copy: Record<string, Json> = {};
  for (const key in value) copy[key] = cloneJson(value[key] ?? null);
  return copy;
}

function isList(value: Json): value is readonly Json[] {
  return Array.isArray(value);
}

/** A deep copy that cannot be changed. It throws on whatever JSON would lose, such as NaN or a Map. */
export function frozen<T extends Json>(value: T, what: string): T;
export function frozen(value: Json, what: string): Json {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number" && Number.isFinite(value)) return value + 0;
  if (isList(value)) return Object.freeze(value.map((item) => frozen(item, what)));
  if (typeof value !== "object" || Object.getPrototypeOf(value) !== Object.prototype) {
    throw new TypeError(`${what} can hold only plain JSON, and not ${String(value)}.`);
  }
  return Object.freeze(
    Object.fromEntries(Object.entries(value).map(([key, item]) => [key, frozen(item, what)])),
  );
}
