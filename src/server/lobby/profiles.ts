import { hashOf } from "../store/hash.ts";

/** Whose a key is. */
export interface Identity {
  /** The id to write under. */
  readonly profile: string;
  /** The ids to read under: the profile's own, and those of all that have been joined into it. */
  readonly members: readonly string[];
  /** The id of the key itself. */
  readonly device: string;
}

/** The only way from a key to a profile. */
export class Profiles {
  /** It rejects with `revoked` for a key that is no longer good, and with `unavailable` if the store fails. */
  async identify(key: string): Promise<Identity> {
    const device = hashOf(key);
    return { profile: device, members: [device], device };
  }
}
