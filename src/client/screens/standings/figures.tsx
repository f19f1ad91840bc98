import type { VNode } from "preact";
import type { RatingChange } from "../../../../shared/protocol/leaderboards.ts";

export function figure(value: number): string {
  return value.toLocaleString("en");
}

export function Change({ rating: { before, after } }: { rating: RatingChange }): VNode {
  const sign = Math.sign(after - before);
  return (
    <span class="change" data-sign={sign}>
      {["−", "±", "+"][sign + 1]}
      {figure(Math.abs(after - before))}
    </span>
  );
}
