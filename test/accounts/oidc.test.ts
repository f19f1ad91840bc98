import { newKey } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import { signInInfoOf } from "../../src/server/accounts/options.ts";
import { connectAs, refusal, withProvider } from "../support/accounts.ts";
import { hoard } from "../support/hoard.ts";
import { newSigningKey, provider, visitProvider } from "../support/provider.ts";
import { running } from "../support/running.ts";

const FAILED = refusal("sign-in-failed");

test("a login uses PKCE, state and nonce, and offers a name that is no address", async () => {
  const { server, page, signedIn } = await withProvider();
  const attempt = newKey();
  const { url, state } = await server.beginSignIn({ attempt, page, fresh: true });
  expect(Object.fromEntries(new URL(url).searchParams)).toMatchObject({
    response_type: "code",
    code_challenge_method: "S256",
    state,
    nonce: expect.stringMatching(/.{43}/),
    redirect_uri: page,
    prompt: "login",
  });
  expect(url).not.toContain(attempt);
  const [ada, again, bo] = [await signedIn("ada"), await signedIn("ada"), await signedIn("bo")];
  expect(await ada.account()).toEqual({ id: (await again.account()).id, name: null });
  expect((await bo.account()).name).toBe("BO");
  expect((await bo.account()).id).not.toBe((await ada.account()).id);
});

test("a wrong, expired, replayed or other audience's ID token is refused, and the log says why", async () => {
  const { url, issuer, tokenOf, logged } = await withProvider();
  const token = await tokenOf("ada");
  const earlier = issuer.forgery.last;
  const forgeries = {
    signature: { key: newSigningKey() },
    exp: { claims: { exp: Math.floor(Date.now() / 1000) - 120 } },
    aud: { claims: { aud: "another-client" } },
    iss: { claims: { iss: "https://another.example" } },
    nonce: { whole: earlier },
  };
  for (const [reason, forgery] of Object.entries(forgeries)) {
    Object.assign(issuer.forgery, { key: undefined, claims: undefined, whole: undefined }, forgery);
    await expect(tokenOf("ada"), reason).rejects.toMatchObject(FAILED);
    expect(logged.at(-1)).toMatch(new RegExp(`\\b${reason}\\b`));
  }
  for (const wrong of [earlier, `${token}x`, "two words"])
    await expect(connectAs(url, wrong).profile()).rejects.toMatchObject(refusal("wrong-token"));
  for (const secret of ["private", token, earlier]) expect(logged.join()).not.toContain(secret);
});

test("an answer is good once, and only in the browser that began the login", async () => {
  const { server, visit } = await withProvider();
  const [mine, theirs] = [await visit("ada"), await visit("bo")];
  await expect(server.finishSignIn({ ...mine, answer: theirs.answer })).rejects.toMatchObject(FAILED);
  const injected = new URLSearchParams(mine.answer);
  injected.set("code", new URLSearchParams(theirs.answer).get("code"));
  await expect(server.finishSignIn({ ...mine, answer: `${injected}` })).rejects.toMatchObject(FAILED);
  await server.finishSignIn(mine);
  await expect(server.finishSignIn(mine)).rejects.toMatchObject(FAILED);
  await expect(server.finishSignIn(await visit("cancel"))).rejects.toMatchObject(
    refusal("sign-in-cancelled"),
  );
});

test("a login comes back only to a page of this server or of an allowed origin", async () => {
  const { server } = await withProvider({ allowedOrigins: ["https://play.example"] });
  const begin = (page: string) => server.beginSignIn({ attempt: newKey(), page });
  await begin("https://play.example/tactics/");
  for (const page of ["https://other.example/", "javascript:alert(1)", "https://play.example/#join=x", ""])
    await expect(begin(page), page).rejects.toMatchObject(refusal("invalid"));
});

test("a provider that is down stops neither the server nor a guest, and is used once it is up", async () => {
  const issuer = await provider();
  onTestFinished(issuer.close);
  const { url, server } = await running([hoard()], {}, { signIn: { oidc: issuer.oidc } });
  const page = `${url}/`;
  await server.create({ game: "hoard", name: "Guest" });
  await expect(visitProvider(server, page, "ada")).rejects.toMatchObject(refusal("sign-in-unavailable"));
  issuer.open(page);
  const token = await server.finishSignIn(await visitProvider(server, page, "ada"));
  const late = await visitProvider(server, page, "bo");
  issuer.close();
  await expect(server.finishSignIn(late)).rejects.toMatchObject(refusal("sign-in-unavailable"));
  await connectAs(url, token).create({ game: "hoard", name: "Ada" });
});

test("a wrong client secret is named in the log", async () => {
  const { tokenOf, logged } = await withProvider({}, { clientSecret: "another" });
  await expect(tokenOf("ada")).rejects.toMatchObject({
    message: expect.stringContaining("Tell its operator"),
  });
  expect(logged.at(-1)).toContain("invalid_client");
});

const oidc = { issuer: "https://id.example", clientId: "a", clientSecret: "b" };
const authenticate = () => undefined;
test.each([
  [{ signIn: { required: true } }, "signIn.required needs"],
  [{ signIn: "required" }, "signIn"],
  [{ signIn: { oidc, require: true } }, "require"],
  [{ signIn: { oidc, required: "optional" } }, "signIn.required"],
  [{ signIn: { oidc: { ...oidc, clientSecret: "" } } }, "needs an issuer, a clientId and a clientSecret"],
  [{ signIn: { oidc: { ...oidc, issuer: "http://id.example" } } }, "an http one on loopback"],
  [{ signIn: { oidc: { ...oidc, issuer: "http://127.0.0.1.example" } } }, "an http one on loopback"],
  [{ signIn: { oidc: { ...oidc, scope: "profile" } } }, 'must include "openid"'],
  [{ signIn: { tokenPath: "/token" } }, "needs authenticate"],
  [{ authenticate, signIn: { tokenPath: "//other.example" } }, "takes a path"],
  [{ authenticate, signIn: { page: "/login" } }, "needs signIn.tokenPath"],
])("options that cannot work are refused: %j", (options, message) => {
  expect(() => signInInfoOf(options)).toThrow(message);
});
