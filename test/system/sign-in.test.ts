import { connect } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../support/ports.ts";
import { listening } from "../support/programs.ts";
import { provider, visitProvider } from "../support/provider.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/serve.ts";
import { seriousFindings } from "./accessibility.ts";
import { PHONE } from "./browser.ts";
import { withBrowser } from "./fixtures.ts";
import type { Visitor } from "./visitor.ts";

const visit = withBrowser();

const stored = ({ page }: Visitor) =>
  page.evaluate<Record<string, string>>("({ ...localStorage, ...sessionStorage })");
const follow = ({ page }: Visitor, name: string) => page.getByRole("link", { name, exact: true }).click();

/** Chromium reports each 401 and 403 on its console, and the 404 for the icon of a login page. */
function forgiveRefusals({ faults }: Visitor): void {
  faults.splice(0, Infinity, ...faults.filter((fault) => !/status of 40[134]/.test(fault)));
}

test("an invited player signs in at the provider, comes back to the match, and leaves nothing on signing out", async () => {
  const issuer = await provider();
  onTestFinished(() => issuer.close());
  const { issuer: OIDC_ISSUER, clientId: OIDC_CLIENT_ID, clientSecret: OIDC_CLIENT_SECRET } = issuer.oidc;
  const settings = { OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, SIGN_IN: "required" };
  const { url, stop, output } = await serve(["--game", "test/system/hoard.ts"], settings);
  onTestFinished(async () => void (await stop()));
  issuer.open(`${url}/`);
  const token = await connect(url).finishSignIn(await visitProvider(connect(url), `${url}/`, "ada"));
  const ada = await connect(url, { token }).create({ game: "hoard", name: "Ada", players: 3 });
  onTestFinished(() => ada.close());

  const link = `${url}/#join=${ada.invite}`;
  const bo = await visit(link, PHONE, OIDC_ISSUER);
  const { page } = bo;
  await bo.press("Sign in");
  await follow(bo, "cancel");
  await page.getByText("The sign-in was cancelled").waitFor();
  await bo.button("Sign in").waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await bo.press("Sign in");
  await follow(bo, "bo");
  expect(await page.getByLabel("Your name").inputValue()).toBe("BO");
  expect(page.url()).toBe(link);
  await bo.press("Join the match");
  await ada.until(({ seats }) => seats[1]?.name === "BO");

  const ofBo = (await stored(bo))["takeback.token"] ?? "";
  expect(await connect(url, { token: ofBo }).matches()).toHaveLength(1);
  await bo.press("Account");
  await bo.button("Sign out everywhere").click({ trial: true });
  expect(await seriousFindings(page)).toEqual([]);
  await bo.press("Sign out");
  await page.getByRole("heading", { name: "Sign in to play" }).waitFor();
  await expect(connect(url, { token: ofBo }).matches()).rejects.toMatchObject({ code: "wrong-token" });
  expect(JSON.stringify(await stored(bo))).not.toMatch(new RegExp(`"BO"|${ada.invite}|${ofBo}`));
  // The provider still knows Bo, and asks all the same.
  await bo.press("Sign in");
  await page.getByRole("heading", { name: "Who are you?" }).waitFor();
  expect(output()).not.toMatch(/private|takeback\.[\w-]{43}/);
  forgiveRefusals(bo);
});

test("a guest whose server comes back with a sign-in required is told so", async () => {
  const issuer = await provider();
  onTestFinished(() => issuer.close());
  const { issuer: OIDC_ISSUER, clientId: OIDC_CLIENT_ID, clientSecret: OIDC_CLIENT_SECRET } = issuer.oidc;
  const settings = {
    OIDC_ISSUER,
    OIDC_CLIENT_ID,
    OIDC_CLIENT_SECRET,
    PORT: `${await freePort()}`,
    DATA_DIR: scratchFolder(),
  };
  let server = await serve(["--game", "test/system/hoard.ts"], settings);
  onTestFinished(async () => void (await server.stop()));
  const ada = await visit(server.url);
  await ada.host("Ada");
  await server.stop();
  server = await serve(["--game", "test/system/hoard.ts"], { ...settings, SIGN_IN: "required" });
  await ada.page.getByText("This takes a sign-in.").waitFor();
  await ada.press("Reload");
  await ada.page.getByRole("heading", { name: /^Sign in to/ }).waitFor();
  ada.faults.splice(
    0,
    Infinity,
    ...ada.faults.filter((fault) => !/ERR_CONNECTION|status of (401|503)/.test(fault)),
  );
});

test("under a mount path, the stock client takes the host's token, and a guest's match joins the account", async () => {
  const port = await freePort();
  const env = { ...process.env, PORT: `${port}`, DATA_DIR: scratchFolder() };
  const host = await listening(port, process.execPath, ["--import", "tsx", "examples/mounted/club.ts"], {
    env,
  });
  onTestFinished(async () => void (await host.stop("SIGKILL")));
  const ada = await visit(`http://127.0.0.1:${port}/tactics/`, PHONE);
  const { page } = ada;
  await ada.button("Sign in").waitFor();
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.viewport?.width);
  const link = await ada.host("Countess");
  await ada.press("Sign in");
  await ada.press("Enter as Ada");
  await ada.button("Account").waitFor();
  expect(await page.getByLabel("Invite link").inputValue()).toBe(link);

  const token = (await page.context().cookies())[0]?.value;
  const matches = await connect(`http://127.0.0.1:${port}/tactics`, { token }).matches();
  expect(matches).toMatchObject([{ name: "Countess" }]);
  await ada.press("Account");
  await follow(ada, "Manage your sign-in");
  await ada.press("Leave the club");
  await ada.button("Sign in").waitFor();
  expect(JSON.stringify(await stored(ada))).not.toContain("Countess");
  forgiveRefusals(ada);
});
