import { LIMITS } from "../../../shared/protocol/limits.ts";
import { united } from "../lobby/profile-settings.ts";
import type { ProfileRows } from "../store/profile-rows.ts";
import type { ProfileStore } from "../store/profile-store.ts";

/**
 * Joins the record of a guest's key to an account, and revokes every key and code that opened it. It does nothing for a
 * key that is revoked or has no record, nor if the account can take no more: the guest then stays as they were.
 */
export async function joinGuest(store: ProfileStore, device: string, accountId: string): Promise<void> {
  // Nearly every request ends here, without the lock.
  if (!(await joinable(store, device, accountId))) return;
  await store.change(async (rows) => {
    const { from, into } = (await joinable(rows, device, accountId)) ?? {};
    if (from === undefined || into === undefined) return;
    for (const id of await rows.devicesOf(from)) await rows.revoke(id);
    for (const kind of ["link", "recovery"] as const) await rows.dropCodes(from, kind);
    await rows.putSettings(into, united(await rows.settings(into), await rows.settings(from)));
    await rows.join(from, into);
  });
}

async function joinable(
  rows: Pick<ProfileRows, "identify" | "isUsed" | "members" | "wouldPassOnSanction"> &
    Pick<ProfileStore, "accounts">,
  device: string,
  accountId: string,
): Promise<{ from: string; into: string } | undefined> {
  const guest = await rows.identify(device);
  if (!guest || !(await rows.isUsed(device))) return undefined;
  const account = await rows.accounts.byId(accountId);
  // On a shared computer, the guest may have been somebody else.
  if (!account || (await rows.wouldPassOnSanction(guest.profile, account.profile))) return undefined;
  const together = guest.members.length + (await rows.members(account.profile)).length;
  return together <= LIMITS.joinedProfiles ? { from: guest.profile, into: account.profile } : undefined;
}
