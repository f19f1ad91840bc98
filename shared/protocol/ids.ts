/** Shorter first, so that "thief-2" comes before "thief-10". */
export function compareIds(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : Number(a > b));
}

/** Sorts in place. Most lists have one id or none, and `sort` costs even then. */
export function sortedIds(ids: string[]): string[] {
  return ids.length > 1 ? ids.sort(compareIds) : ids;
}
