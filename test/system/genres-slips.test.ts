/** The example games of other genres, played in ways that nobody planned. */
import { connect } from "takeback/client";
import { expect, onTestFinished, test } from "vitest";
import { inviteLink } from "../../src/client/screens/routes.ts";
import { PHONE } from "./browser.ts";
import { serveWith, withBrowser } from "./fixtures.ts";
import { audit, serveGenre } from "./genres.ts";

const visit = withBrowser();
const SMALL_PHONE = { ...PHONE, deviceScaleFactor: 1, viewport: { width: 320, height: 568 } };

test("a double click picks a card or a command once, and its second half does not reach the board", async () => {
  const ada = await visit(await serveGenre("fleet"));
  await ada.playSolo();
  await ada.button("Place").dblclick();
  await ada.page.getByText("Ship: pick one.").waitFor();
  await ada.press("Cancel");
  await ada.button("Galleon 4 cells").dblclick();
  await ada.page.getByText("Pick a place on the board.").waitFor();
  await ada.press("Cancel");

  await ada.press("Place");
  await ada.press("Cutter");
  await ada.page.getByText("Pick a place on the board.").waitFor();
  // As if that answer had lain over this cell.
  await ada.hover(1, 1);
  await ada.page.mouse.down({ clickCount: 2 });
  await ada.page.mouse.up({ clickCount: 2 });
  // Only on the bottom row is the heading not asked for.
  await ada.pick(0, 6);
  await ada.plan.getByText("Place Cutter East", { exact: true }).waitFor();
});

test.each([
  ["the only game", [], false],
  ["one of two games, in public", ["--game", "examples/genres/fleet.ts"], true],
])("a guest whose joining starts a match of %s picks first", async (_, others, isPublic) => {
  const url = await serveWith(...others, "--game", "examples/genres/crypt.ts");
  const terms = { players: 2, startsWhenFull: true, public: isPublic };
  const host = await connect(url).create({ game: "crypt", name: "Ada", ...terms });
  onTestFinished(() => host.close());
  const bo = await visit(inviteLink(url, host.invite));
  await bo.tick("Class", "Mystic");
  await audit(bo, "an invite, with choices");
  await bo.press("Join the match");
  await bo.page.getByRole("region", { name: "Your actors" }).getByText("Mystic").waitFor();
});

test("on a small phone, a lone game's picture keeps to its card, and a question is whole and on top", async () => {
  const ada = await visit(await serveGenre("crypt"), SMALL_PHONE);
  const cast = await ada.page.locator(".cast").boundingBox();
  expect((await ada.page.locator(".cast .portrait").first().boundingBox()).height).toBeLessThan(cast.height);

  await ada.playSolo();
  await ada.queueAt(5, 2);
  const question = ada.page.getByRole("region", { name: "Question" });
  const endTurn = ada.page.locator(".end.primary:enabled");
  while (!(await question.isVisible())) {
    await endTurn.tap();
    await question.or(endTurn).first().waitFor();
  }
  expect((await question.boundingBox()).y).toBeGreaterThanOrEqual((await ada.board.boundingBox()).y);
  for (const answer of await question.getByRole("button").all()) await answer.tap({ trial: true });
});
