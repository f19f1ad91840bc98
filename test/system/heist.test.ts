import { expect, test } from "vitest";
import { serveLevel, serveWith, withBrowser } from "./fixtures.ts";

const visit = withBrowser();

const BACK_ROOM = `
###########
#@..#.....#
#...+.*.E.#
#@..#.....#
###########`;

const DEAD_END = `
#######
#@@..G#
#L#####
#*.E..#
#######
G = guard facing=west
L = door locked`;

const CELL = `
#########
#@..C.*.#
#......E#
#########
C = thief captive`;

test("two friends play a heist to a win, with an undo and a reload on the way", async () => {
  const ada = await visit(await serveLevel("back-room.txt", BACK_ROOM));
  const bo = await visit(await ada.host("Ada"));
  await bo.join("Bo");
  await ada.press("Start");
  await Promise.all([ada.untilTurn(1), bo.untilTurn(1)]);

  await ada.hover(3, 1);
  await ada.page.getByRole("tooltip", { name: "Move 2 AP" }).waitFor();
  await ada.pick(3, 1);
  await bo.plan.filter({ hasText: "Ada" }).waitFor();
  await ada.page.keyboard.press("Control+z");
  await bo.untilPlanHas(0);
  await ada.page.keyboard.press("Control+Shift+z");
  await bo.untilPlanHas(1);
  await ada.press("Undo");
  await ada.untilPlanHas(0);

  await ada.order("Open", 4, 2);
  await bo.untilPlanHas(1);
  await bo.pick(3, 3);
  await bo.untilPlanHas(2);
  const plan = await bo.plan.allInnerTexts();
  await bo.page.reload();
  await bo.untilTurn(1);
  expect(await bo.plan.allInnerTexts()).toEqual(plan);

  await ada.press("End turn");
  const adaReady = bo.page.getByRole("listitem").filter({ hasText: /Ada\s*ready/ });
  await adaReady.waitFor();
  await ada.press("Keep planning");
  await adaReady.waitFor({ state: "detached" });
  await Promise.all([ada.press("End turn"), bo.press("End turn")]);
  await Promise.all([ada.untilTurn(2), bo.untilTurn(2)]);

  await ada.order("Take", 6, 2);
  await bo.untilPlanHas(1);
  await Promise.all([ada.press("End turn"), bo.press("End turn")]);
  await Promise.all([ada.untilTurn(3), bo.untilTurn(3)]);
  await bo.page.getByRole("log").getByText("takes the loot").waitFor();

  await ada.pick(8, 2);
  await bo.untilPlanHas(1);
  await bo.pick(7, 2);
  await ada.untilPlanHas(2);
  await Promise.all([ada.press("End turn"), bo.press("End turn")]);
  for (const { page } of [ada, bo]) {
    await page.getByRole("dialog", { name: "Victory" }).getByText("A clean getaway.").waitFor();
  }
});

test("one click starts the first level, which teaches select, queue, undo and end turn, once", async () => {
  const url = await serveWith();
  const ada = await visit(url);
  await ada.choose("Heist");
  await ada.playSolo();
  const tutorial = ada.page.getByRole("region", { name: "Tutorial" });
  const deeds = [
    () => ada.press(/^Thief 2/),
    () => ada.pick(3, 3),
    () => ada.press("Undo"),
    () => ada.press("End turn"),
  ];
  for (const [index, deed] of deeds.entries()) {
    await tutorial.getByText(`${index + 1}/4`).waitFor();
    await deed();
  }
  await ada.untilTurn(2);
  expect(await tutorial.count()).toBe(0);
  await ada.page.goto(url);
  await ada.choose("Heist");
  await ada.playSolo();
  expect(await tutorial.count()).toBe(0);
});

test("a crew that stands still before a guard is told that it lost", async () => {
  const ada = await visit(await serveLevel("dead-end.txt", DEAD_END));
  await ada.playSolo();
  const defeat = ada.page.getByRole("dialog", { name: "Defeat" });
  for (let turn = 2; turn < 8 && !(await defeat.isVisible()); turn++) {
    await ada.press("End turn");
    await defeat.or(ada.page.getByRole("status").filter({ hasText: `Turn ${turn} Your move` })).waitFor();
  }
  expect(await defeat.innerText()).toContain("The whole crew was captured.");
});

test("a click on an actor selects it, unless it is helpless and the selected one can help", async () => {
  const ada = await visit(await serveLevel("cell.txt", CELL));
  await ada.playSolo();
  await ada.page.locator('[data-usable="true"]', { hasText: "Free" }).waitFor();
  await ada.order("Free", 4, 1);
  await ada.plan.getByText("Free Thief 2").waitFor();
  await ada.pick(4, 1);
  await ada.page.getByRole("button", { name: "Thief 2", pressed: true }).waitFor();
});

test("a refusal says why where it happened, and any entry of the plan can be struck out", async () => {
  const ada = await visit(await serveLevel("back-room.txt", BACK_ROOM));
  await ada.playSolo();
  await ada.pick(9, 3);
  const refusal = await ada.page
    .getByRole("alert")
    .getByText(/\w+ \w+/)
    .boundingBox();
  const place = await ada.pixelOf(9, 3);
  expect((refusal?.x ?? 0) + (refusal?.width ?? 0) / 2).toBeCloseTo(place.x, -1);
  expect(await ada.plan.count()).toBe(0);

  await ada.command("Face");
  await ada.press("north");
  await ada.pick(3, 3);
  await ada.untilPlanHas(2);
  await ada.press("Strike out Face north");
  await ada.untilPlanHas(1);
  expect(await ada.plan.innerText()).toContain("Move");
});

test("a thief with no command is warned on his card, which moves nothing, and the log tells of the door that a guard noticed", async () => {
  const ada = await visit(await serveWith());
  await ada.choose("heist", "kennels");
  await ada.playSolo();
  const board = () => ada.page.locator(".board").boundingBox();
  const before = await board();
  await ada.order("Open", 6, 3);
  await ada.press("End turn");
  await ada.untilTurn(2);
  await ada.page.getByRole("button", { name: /^Thief 2.*Seen/ }).waitFor();
  expect(await board()).toEqual(before);
  await ada.press("End turn");
  await ada.page.getByRole("log").getByText("Guard 1 notices Door 1.").waitFor();
});
