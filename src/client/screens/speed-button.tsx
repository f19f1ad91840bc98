import type { VNode } from "preact";
import { useCell } from "./hooks.ts";
import { changeSpeed, preferences } from "./preferences.ts";

export function SpeedButton(): VNode {
  const { speed } = useCell(preferences);
  return (
    <button
      type="button"
      class="square"
      aria-label={`Speed ${speed}×`}
      title="Change the speed"
      onClick={changeSpeed}
    >
      {speed}×
    </button>
  );
}
