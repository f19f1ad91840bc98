/**
 * A mind's `time` is a getter, so that a brain that never reads it can sleep. A copy made by spreading leaves a class's
 * getters out, so each mind is given this as a property of its own.
 */
export function ownTime(prototype: { readonly time: number }): PropertyDescriptor {
  return { ...Object.getOwnPropertyDescriptor(prototype, "time"), enumerable: true };
}
