import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../../shared/protocol/limits.ts";
import type { Device, DeviceDetails, DeviceList } from "../../connection/index.ts";
import { useApp } from "../app-context.ts";
import {
  becomeNewGuest,
  changeKey,
  offerSettings,
  profileChanges,
  syncSettings,
  wasRevoked,
  withKey,
} from "../storage/profile-sync.ts";
import { useAttempt, useObservable } from "../widgets/hooks.ts";
import { deviceLabel } from "./device-label.ts";

const POLL_MS = 2000;

export const OWN_LABEL = deviceLabel(navigator.userAgent);

/** The parts of the dialog. What an action comes to is said in the part where it was asked for. */
export type Part = "list" | "code" | "link" | "recovery";

export interface DevicesState {
  /** Null until the server has answered. */
  readonly list: DeviceList | null;
  readonly busy: boolean;
  readonly report: { readonly part: Part; readonly done: string | null; readonly problem: string | null };
  readonly linkCode: string | null;
  readonly recoveryKey: string | null;
  readonly showLinkCode: () => void;
  readonly makeRecoveryKey: () => void;
  readonly link: (code: string, onLinked: () => void) => void;
  readonly remove: (device: Device) => void;
  readonly changeKey: () => void;
}

export function useDevices(): DevicesState {
  const { server } = useApp();
  const [list, setList] = useState<DeviceList | null>(null);
  const [linkCode, setLinkCode] = useState<string | null>(null);
  const [recoveryKey, setRecoveryKey] = useState<string | null>(null);
  const [{ part, done }, setDone] = useState<{ part: Part; done: string | null }>({
    part: "list",
    done: null,
  });
  const { busy, problem, run } = useAttempt();

  const fetchList = (): Promise<DeviceList> => withKey(server, server.devices);
  const details = async (): Promise<DeviceDetails> => ({
    label: OWN_LABEL,
    settings: await offerSettings(server),
  });

  /** The work may resolve with what to tell the player. */
  function act(where: Part, work: () => Promise<unknown>): void {
    setDone({ part: where, done: null });
    run(async () => {
      const said = await work();
      setList(await fetchList());
      if (typeof said === "string") setDone({ part: where, done: said });
    });
  }

  async function afterLink(): Promise<string> {
    setLinkCode(null);
    wasRevoked.set(false);
    profileChanges.set(profileChanges.value + 1);
    await syncSettings(server);
    return "Linked. Your record, matches and settings are now the same on both devices.";
  }

  useEffect(
    () =>
      run(() =>
        fetchList()
          .then(setList)
          .then(() => syncSettings(server)),
      ),
    [],
  );

  const isRevoked = useObservable(wasRevoked);
  useEffect(() => {
    if (!isRevoked) return;
    setLinkCode(null);
    setRecoveryKey(null);
    fetchList().then(setList, () => setList(null));
  }, [isRevoked]);

  useEffect(() => {
    if (linkCode === null) return;
    const known = new Set(list?.devices.map(({ id }) => id));
    const check = ({ devices }: DeviceList): void => {
      if (devices.some(({ id, isThis }) => !isThis && !known.has(id))) act("code", afterLink);
    };
    const poll = setInterval(() => document.hidden || fetchList().then(check, () => undefined), POLL_MS);
    const expiry = setTimeout(() => setLinkCode(null), LIMITS.codeSeconds * 1000);
    return () => {
      clearInterval(poll);
      clearTimeout(expiry);
    };
  }, [linkCode]);

  return {
    list,
    busy,
    report: { part, done, problem },
    linkCode,
    recoveryKey,
    showLinkCode: () =>
      act("code", async () => {
        const own = await details();
        // A device that is in the list before the code exists was not linked by it.
        setList(await fetchList());
        setLinkCode(await withKey(server, (key) => server.linkCode(key, own)));
      }),
    makeRecoveryKey: () =>
      act("recovery", async () => {
        const own = await details();
        setRecoveryKey(await withKey(server, (key) => server.recoveryKey(key, own)));
      }),
    link: (code, onLinked) =>
      act("link", async () => {
        const own = await details();
        await withKey(server, (key) => server.link(key, code, own));
        onLinked();
        return afterLink();
      }),
    remove: ({ id, isThis }) =>
      act("list", async () => {
        await withKey(server, (key) => server.revoke(key, id));
        setLinkCode(null);
        if (!isThis) return "The device was removed.";
        setRecoveryKey(null);
        becomeNewGuest();
        return "This device was removed, and is a new guest now.";
      }),
    changeKey: () =>
      act("list", async () => {
        await changeKey(server, OWN_LABEL);
        setLinkCode(null);
        return "This device has a new key. The old one opens nothing.";
      }),
  };
}
