import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../widgets/icon.tsx";
import { onDemand } from "../widgets/on-demand.tsx";
import type { ReportProps } from "./report-dialog.tsx";

const ReportDialog = onDemand(async () => (await import("./report-dialog.tsx")).ReportDialog);

export function ReportButton({ label, ...report }: ReportProps & { label: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class="square report"
        data-deliberate
        aria-label={label}
        title={label}
        onClick={() => setOpen(true)}
      >
        <Icon name="flag" />
      </button>
      {isOpen && <ReportDialog {...report} onClose={() => setOpen(false)} />}
    </>
  );
}
