import { generateKeyPairSync, type KeyObject, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { newKey, type Server } from "takeback/client";

const CLIENT = { clientId: "takeback", clientSecret: "a secret-with.signs" };
export const newSigningKey = () => generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
const KEY = newSigningKey();

/** Ada's only name is her address. Each claim but a nickname has "private" in it. */
const claimsOf = (who: string) => ({
  sub: `private-subject-${who}`,
  preferred_username: `${who}@private.example`,
  email: `${who}@private.example`,
  family_name: "private-family",
  ...(who !== "ada" && { nickname: who.toUpperCase() }),
});

/** A real provider on loopback, whose login page has a link for each person. It is down until it is told its client's pages. */
export async function provider() {
  const http = createServer((request) => request.destroy());
  await once(http.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${Object(http.address()).port}`;
  /** What is done to each ID token on its way out. */
  const forgery: { claims?: object; key?: KeyObject; whole?: string; last?: string } = {};

  function open(...pages: string[]) {
    const oidc = new Provider(issuer, {
      clients: [{ client_id: CLIENT.clientId, client_secret: CLIENT.clientSecret, redirect_uris: pages }],
      jwks: { keys: [KEY.export({ format: "jwk" })] },
      adapter: tableIn(new Map()),
      cookies: { keys: ["cookies"] },
      claims: { email: ["email"], profile: ["nickname", "preferred_username", "family_name"] },
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, id) => ({ accountId: id, claims: () => claimsOf(id.split("-").at(-1)) }),
      renderError: (context, { error }) => Object.assign(context, { body: error }),
    });
    oidc.use(async (context, next) => {
      if (context.path.startsWith("/interaction/")) return interact(oidc, context);
      await next();
      if (!context.body?.id_token) return;
      context.body.id_token = forgery.whole ?? resigned(context.body.id_token, forgery.claims, forgery.key);
      forgery.last = context.body.id_token;
    });
    http.removeAllListeners("request").on("request", oidc.callback());
  }
  return { oidc: { issuer, ...CLIENT }, open, forgery, close: () => void http.close().closeAllConnections() };
}

/** The provider's own store warns at each start. */
function tableIn(rows) {
  return class {
    constructor(name) {
      this.keyOf = (id) => `${name} ${id}`;
    }
    upsert = async (id, row) => void rows.set(this.keyOf(id), row);
    find = async (id) => rows.get(this.keyOf(id));
    findByUid = async (uid) =>
      [...rows.values()].findLast((row) => row.uid === uid && row.kind === "Session");
    consume = async (id) => void Object.assign(rows.get(this.keyOf(id)), { consumed: true });
    destroy = async (id) => void rows.delete(this.keyOf(id));
    revokeByGrantId = async () => undefined;
  };
}

async function interact(oidc, context) {
  const { who } = context.query;
  if (!who) {
    const links = ["ada", "bo", "cancel"].map((each) => `<a href="?who=${each}">${each}</a>`);
    context.body = `<!doctype html><h1>Who are you?</h1>${links.join(" ")}`;
    return;
  }
  const accountId = claimsOf(who).sub;
  const grant = new oidc.Grant({ accountId, clientId: CLIENT.clientId });
  grant.addOIDCScope("openid profile email");
  const done = { login: { accountId }, consent: { grantId: await grant.save() } };
  const result = who === "cancel" ? { error: "access_denied" } : done;
  context.redirect(await oidc.interactionResult(context.req, context.res, result));
}

function resigned(token: string, changes = {}, key = KEY) {
  const [header, payload] = token.split(".");
  const claims = { ...JSON.parse(`${Buffer.from(payload, "base64url")}`), ...changes };
  const text = `${header}.${Buffer.from(JSON.stringify(claims)).toString("base64url")}`;
  return `${text}.${sign("sha256", Buffer.from(text), key).toString("base64url")}`;
}

/** Does what a browser does until it is back at the page, and gives what `finishSignIn` takes. */
export async function visitProvider(server: Server, page: string, who: string) {
  const attempt = newKey();
  let { url } = await server.beginSignIn({ attempt, page });
  const cookies = new Map<string, string>();
  while (!url.startsWith(page)) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response = await fetch(url, { headers, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie())
      cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
    if (response.status >= 400) throw new Error(`The provider says: ${await response.text()}`);
    url = new URL(response.headers.get("location") ?? `?who=${who}`, url).href;
  }
  return { attempt, page, answer: new URL(url).search };
}
