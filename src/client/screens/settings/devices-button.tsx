import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../widgets/icon.tsx";
import { onDemand } from "../widgets/on-demand.tsx";

const Devices = onDemand(async () => (await import("./devices.tsx")).Devices);

export function DevicesButton(): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Icon name="devices" />
        Your devices
      </button>
      {isOpen && <Devices onClose={() => setOpen(false)} />}
    </>
  );
}
