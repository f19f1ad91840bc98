import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import type { Device, DeviceList } from "../../connection/index.ts";
import { Problem } from "../widgets/card.tsx";
import { ConfirmButton } from "../widgets/confirm-button.tsx";
import { Copyable } from "../widgets/copyable.tsx";
import { Dialog } from "../widgets/dialog.tsx";
import { type DevicesState, OWN_LABEL, type Part, useDevices } from "./use-devices.ts";

interface PartProps {
  readonly state: DevicesState;
  readonly list: DeviceList;
}

const timeOf = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The devices that share this browser's profile, and the ways to add and remove one. */
export function Devices({ onClose }: { onClose: () => void }): VNode {
  const state = useDevices();
  const { list, report } = state;
  return (
    <Dialog title="Your devices" onClose={onClose}>
      <p class="pitch">Linked devices share one record, with its matches and settings.</p>
      {list ? (
        <div class="devices">
          <Listed state={state} list={list} />
          <LinkAnother state={state} />
          <LinkThis state={state} />
          <Recovery state={state} list={list} />
        </div>
      ) : (
        <>
          {report.problem === null && <p class="pitch">Loading…</p>}
          <Problem text={report.problem} />
        </>
      )}
    </Dialog>
  );
}

function Listed({ state, list: { devices, recoveryKeyMadeAt } }: PartProps): VNode {
  const canLeave = devices.length > 1 || recoveryKeyMadeAt !== null;
  return (
    <section>
      <ul class="roster" aria-label="Devices">
        {devices.map((device) => (
          <li key={device.id}>
            <span class="who">
              <bdi>{labelOf(device)}</bdi>
              <small>
                {[
                  device.isThis && "This device",
                  device.addedAt !== null && `Added ${timeOf(device.addedAt)}`,
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </span>
            {device.isThis && (
              <ConfirmButton
                question="Change this device's key?"
                consequence="The key is the secret by which this browser opens your profile. Change it if someone may have copied it. You lose nothing."
                yes="Yes, change it"
                onConfirm={state.changeKey}
              >
                Change key
              </ConfirmButton>
            )}
            {canLeave && <Remove device={device} onConfirm={() => state.remove(device)} />}
          </li>
        ))}
      </ul>
      <Report state={state} part="list" />
    </section>
  );
}

function labelOf({ label, isThis }: Device): string {
  return label || (isThis ? OWN_LABEL : "A device");
}

function Remove({ device, onConfirm }: { device: Device; onConfirm: () => void }): VNode {
  const name = device.isThis ? "this device" : labelOf(device);
  const advice = device.isThis ? "" : " If someone else has had it, make a new recovery key too.";
  return (
    <ConfirmButton
      label={`Remove ${name}`}
      question={`Remove ${name}?`}
      consequence={`It becomes a new guest, and keeps only the seats that it has opened already. The record stays with the profile.${advice}`}
      yes="Yes, remove it"
      onConfirm={onConfirm}
    >
      Remove
    </ConfirmButton>
  );
}

function LinkAnother({ state }: { state: DevicesState }): VNode {
  const { linkCode, busy, showLinkCode } = state;
  return (
    <section>
      <h2>Link another device</h2>
      {linkCode !== null && (
        <>
          <Copyable key={linkCode} label="Link code" text={linkCode} />
          <small>
            On the other device, open Your devices and enter it. It is good once, for{" "}
            {LIMITS.codeSeconds / 60} minutes. Whoever enters it can play as you.
          </small>
        </>
      )}
      <button type="button" aria-disabled={busy} onClick={() => busy || showLinkCode()}>
        {linkCode === null ? "Show a link code" : "Show another code"}
      </button>
      <Report state={state} part="code" />
    </section>
  );
}

function LinkThis({ state }: { state: DevicesState }): VNode {
  const [code, setCode] = useState("");

  function submit(event: Event): void {
    event.preventDefault();
    if (!state.busy) state.link(code, () => setCode(""));
  }

  return (
    <section>
      <h2>Link this device</h2>
      <form onSubmit={submit}>
        <div class="invite">
          <label class="field">
            Link code or recovery key
            <input
              type="text"
              value={code}
              required
              maxLength={100}
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
              onInput={(event) => setCode(event.currentTarget.value)}
            />
          </label>
          <button type="submit" aria-disabled={state.busy}>
            Link
          </button>
        </div>
      </form>
      <small>
        The two records become one for good, on all the devices of both. Enter only a code of your own.
      </small>
      <Report state={state} part="link" />
    </section>
  );
}

function Recovery({ state, list: { recoveryKeyMadeAt } }: PartProps): VNode {
  const { recoveryKey, busy, makeRecoveryKey } = state;

  function advice(): string {
    if (recoveryKey !== null)
      return "Write it down now: it is not shown again. Whoever has it can play as you.";
    if (recoveryKeyMadeAt !== null) return `You made one on ${timeOf(recoveryKeyMadeAt)}.`;
    return "It brings your record back if you lose every device, or clear this browser.";
  }

  return (
    <section>
      <h2>Recovery key</h2>
      {recoveryKey !== null && <Copyable key={recoveryKey} label="Your recovery key" text={recoveryKey} />}
      <small>{advice()}</small>
      {recoveryKeyMadeAt === null ? (
        <button type="button" aria-disabled={busy} onClick={() => busy || makeRecoveryKey()}>
          Make a recovery key
        </button>
      ) : (
        <ConfirmButton
          question="Make a new recovery key?"
          consequence="The one that you have written down stops working."
          yes="Yes, make a new one"
          onConfirm={makeRecoveryKey}
        >
          Make a new recovery key
        </ConfirmButton>
      )}
      <Report state={state} part="recovery" />
    </section>
  );
}

function Report({ state: { report }, part }: { state: DevicesState; part: Part }): VNode {
  const isHere = report.part === part;
  return (
    <>
      <p role="status">{isHere && report.done}</p>
      <Problem text={isHere ? report.problem : null} />
    </>
  );
}
