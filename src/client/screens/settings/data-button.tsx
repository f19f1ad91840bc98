import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../widgets/icon.tsx";
import { onDemand } from "../widgets/on-demand.tsx";

const YourData = onDemand(async () => (await import("./your-data.tsx")).YourData);

export function DataButton(): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="list" />
        Your data
      </button>
      {isOpen && <YourData onClose={() => setOpen(false)} />}
    </>
  );
}
