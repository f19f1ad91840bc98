import type { VNode } from "preact";

/** It keeps the place of a result's rank, so that the buttons below do not move under a finger. */
export function Awaited(): VNode {
  return <div class="awaited-placing" />;
}
