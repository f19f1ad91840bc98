import type { PushAddress } from "../../../shared/protocol/push.ts";
import { call, type Endpoint } from "./api.ts";

/** Notifications of a profile's matches, by Web Push. A subscription belongs to the device whose key made it. */
export interface PushCalls {
  /** The `applicationServerKey` to subscribe with. Null if the operator has turned notifications off. */
  pushKey(): Promise<string | null>;
  /** Takes the place of the device's earlier subscription. One that is not renewed for 180 days is dropped. */
  subscribePush(key: string, subscription: PushAddress): Promise<void>;
  unsubscribePush(key: string): Promise<void>;
}

export function pushCalls(server: Endpoint): PushCalls {
  return {
    pushKey: async () => (await call<{ key: string | null }>(server.url, "push")).key,
    subscribePush: async (profile, subscription) =>
      void (await call(server, "push/subscribe", { profile, subscription })),
    unsubscribePush: async (profile) => void (await call(server, "push/unsubscribe", { profile })),
  };
}
