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
