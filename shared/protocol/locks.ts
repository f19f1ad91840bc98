import type { Locks } from "./choice.ts";

/** Why that value of that lobby choice is locked. Undefined if it is open. */
export function lockOn(locks: Locks | undefined, name: string, value: string): string | undefined {
  const reasons = locks && Object.hasOwn(locks, name) ? locks[name] : undefined;
  return reasons && Object.hasOwn(reasons, value) ? reasons[value] : undefined;
}
