import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { signInState } from "../sign-in/state.ts";
import { Icon } from "../widgets/icon.tsx";
import { onDemand } from "../widgets/on-demand.tsx";

const Devices = onDemand(async () => (await import("./devices.tsx")).Devices);

export function DevicesButton(): VNode | null {
  const [isOpen, setOpen] = useState(false);
  if (signInState.value?.account) return null;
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
