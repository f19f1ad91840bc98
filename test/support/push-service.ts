/** A push service on loopback, and the browsers behind it. It is written from RFCs 8291 and 8292, and shares no code with the sender. */
import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import type { PushAddress, PushMessage } from "../../shared/protocol/push.ts";

type Answer = number | "hang" | [status: number, headers: Record<string, string>];

export interface Mailbox {
  readonly address: PushAddress;
  /** Every request that was signed and could be decrypted, whatever it was answered. */
  readonly requests: { message: PushMessage; headers: IncomingHttpHeaders; subject: string; at: number }[];
  /** What the next requests get. After these, 201. */
  readonly answers: Answer[];
  titles(): string[];
}

export async function pushService() {
  const mailboxes = new Map<string, Mailbox & { serverKey: string; open(body: Buffer): PushMessage }>();
  const faults: unknown[] = [];
  const http = createServer(async (request, response) => {
    try {
      const { url, method, headers } = request;
      const mailbox = mailboxes.get(url);
      expect([method, headers["content-encoding"], headers.ttl]).toEqual([
        "POST",
        "aes128gcm",
        expect.stringMatching(/^\d+$/),
      ]);
      const subject = verifiedSubject(headers.authorization, mailbox.serverKey, origin);
      const message = mailbox.open(await buffer(request));
      mailbox.requests.push({ message, headers, subject, at: Date.now() });
      const [status, extra] = [mailbox.answers.shift() ?? 201].flat();
      if (typeof status === "number") response.writeHead(status, Object(extra)).end();
    } catch (error) {
      faults.push(error);
      response.writeHead(400).end();
    }
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${Object(http.address()).port}`;
  onTestFinished(() => {
    http.close().closeAllConnections();
    expect(faults).toEqual([]);
  });

  return {
    origin,
    /** As `pushManager.subscribe` would, with this `applicationServerKey`. */
    subscribe(serverKey: string): Mailbox {
      const [keys, auth, path] = [createECDH("prime256v1"), randomBytes(16), `/push/${mailboxes.size}`];
      const p256dh = keys.generateKeys("base64url");
      const requests: Mailbox["requests"] = [];
      mailboxes.set(path, {
        address: { endpoint: origin + path, keys: { p256dh, auth: auth.toString("base64url") } },
        requests,
        answers: [],
        titles: () => requests.map(({ message }) => message.title.split(" · ")[0]),
        serverKey,
        open: (body) => JSON.parse(decrypt(body, keys, auth)),
      });
      return mailboxes.get(path);
    },
  };
}

function verifiedSubject(authorization: string, serverKey: string, audience: string): string {
  const [, header, claims, signature, key] = /^vapid t=(.+)\.(.+)\.(.+), k=(.+)$/.exec(authorization);
  const point = Buffer.from(serverKey, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const signer = { key: publicKey, dsaEncoding: "ieee-p1363" } as const;
  const isSigned = verify(
    "sha256",
    Buffer.from(`${header}.${claims}`),
    signer,
    Buffer.from(signature, "base64url"),
  );
  const { aud, exp, sub } = JSON.parse(Buffer.from(claims, "base64url").toString());
  expect([key, isSigned, aud]).toEqual([serverKey, true, audience]);
  // Not `Date.now`, which tests put forward.
  expect(exp - (performance.timeOrigin + performance.now()) / 1000).toSatisfy(
    (seconds: number) => seconds > 0 && seconds <= 86_400,
  );
  return sub;
}

function decrypt(body: Buffer, keys: ReturnType<typeof createECDH>, auth: Buffer): string {
  expect(body.length).toBeLessThanOrEqual(4096);
  const [salt, sender, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), keys.getPublicKey(), sender]);
  const secret = Buffer.from(hkdfSync("sha256", keys.computeSecret(sender), auth, info, 32));
  const derive = (name: string, length: number) =>
    Buffer.from(hkdfSync("sha256", secret, salt, `Content-Encoding: ${name}\0`, length));
  const decipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12));
  decipher.setAuthTag(record.subarray(-16));
  const padded = Buffer.concat([decipher.update(record.subarray(0, -16)), decipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}
