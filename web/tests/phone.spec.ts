/** Playwright's own scrolling sends no touch event, so these tests move a finger through Chromium. */

import { expect, type Locator, type Page } from "@playwright/test";
import { solveur } from "./browser";
import { CORNERS, centre, hardGrid, test } from "./editor";

test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

type Point = readonly [x: number, y: number];

/** The events carry their own times, so a loaded machine cannot turn a swipe into a long press. */
async function swipe(page: Page, [x, y]: Point, [toX, toY]: Point, restSeconds = 0): Promise<void> {
  const device = await page.context().newCDPSession(page);
  const [start, steps] = [Date.now() / 1000 - restSeconds, 12];
  const touch = (type: `touch${"Start" | "Move" | "End"}`, share: number, seconds: number) => {
    const point = { x: x + (toX - x) * share, y: y + (toY - y) * share };
    const touchPoints = type === "touchEnd" ? [] : [point];
    return device.send("Input.dispatchTouchEvent", {
      type,
      touchPoints,
      timestamp: start + seconds,
    });
  };
  await touch("touchStart", 0, 0);
  // Like a real finger, this one starts slowly, and stops before it lifts, so nothing is flung.
  for (let step = 1; step <= steps; step++) {
    await touch("touchMove", (step / steps) ** 2, restSeconds + step / 100);
  }
  await touch("touchEnd", 1, restSeconds + 0.4);
}

const scrolled = (element: Locator) => element.evaluate(({ scrollLeft }) => scrollLeft);
const pageWidth = (page: Page) => page.evaluate(() => document.documentElement.scrollWidth);

test("a finger drags, taps and marks an area", async ({ editor, page }) => {
  await editor.open(CORNERS);
  await swipe(page, await centre(editor.loose(1)), await centre(editor.cell(0)));
  await editor.expectBoard([1, 0, 0, 0]);

  for (const target of [editor.loose(2), editor.cell(1), editor.cell(3), editor.loose(3)])
    await target.tap();
  await editor.expectBoard([1, 2, 0, 3]);
  await swipe(page, await centre(editor.cell(0)), await centre(editor.cell(1)));
  await editor.expectBoard([2, 1, 0, 3]);
  for (const target of [
    editor.button("Area"),
    editor.cell(0),
    editor.cell(1),
    editor.button("Lift"),
  ])
    await target.tap();
  await editor.expectBoard([0, 0, 0, 3]);
  expect(await pageWidth(page)).toBe(360);
});

test("a finger scrolls the tray to its last piece, and drags it out", async ({ editor, page }) => {
  await editor.open(solveur("generate squares --size 3x3 --seed 1").stdout);
  await expect(editor.loose(9)).not.toBeInViewport();
  const [, y] = await centre(editor.loose(1));
  for (const _ of [1, 2]) await swipe(page, [320, y], [40, y - 10]);
  await expect(editor.loose(9)).toBeInViewport({ ratio: 0.9 });
  await expect(editor.figure("placed")).toHaveText("0/9");
  await swipe(page, await centre(editor.loose(9)), await centre(editor.cell(2)));
  await editor.expectBoard([0, 0, 9, 0, 0, 0, 0, 0, 0]);
});

test("a swipe pans a full, zoomed board, and a long press drags", async ({ editor, page }) => {
  await editor.open(
    solveur("", solveur("generate squares --size 8x8 --colours 20 --seed 1").stdout).stdout,
  );
  await editor.button("Zoom in").tap();
  const [viewport, before] = [page.locator(".viewport"), await editor.cellNames()];
  await swipe(page, await centre(editor.cell(20)), await centre(editor.cell(18)));
  await expect.poll(() => scrolled(viewport)).toBeGreaterThan(50);
  expect(await editor.cellNames()).toEqual(before);

  await swipe(page, await centre(editor.cell(20)), await centre(editor.cell(21)), 0.5);
  await expect(editor.figure("verdict")).toHaveText("No");
  await editor.button("Undo").tap();
  await editor.cell(63).tap();
  await editor.button("Lift").tap();
  await viewport.evaluate((element) => element.scrollTo(0, 0));
  await expect(editor.cell(63)).not.toBeInViewport();
  await editor.button("Hint").tap();
  await expect(editor.cell(63)).toBeInViewport({ ratio: 0.99 });
});

test("the zoom buttons hide no cell", async ({ editor, page }) => {
  await editor.open(solveur("generate squares --size 8x8 --seed 1").stdout);
  await editor.cell(63).tap();
  await expect(page.getByText("fit at (7,7).")).toBeVisible();
  await page.setViewportSize({ width: 740, height: 360 });
  await editor.cell(63).tap();
  await expect(page.getByText("fit at (7,7).")).toBeHidden();
  expect(await pageWidth(page)).toBe(740);
});

test("the result of Read, and Stop, are on a short screen", async ({ editor, page }) => {
  await page.setViewportSize({ width: 360, height: 560 });
  await editor.button("Open").tap();
  await page.getByText("How the file is written").tap();
  await page.getByLabel("Or paste text or a link").fill("1 1\n0 0 0\n");
  await editor.button("Read").tap();
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 0.99 });

  await editor.open(hardGrid());
  await editor.button("Count").tap();
  await expect(editor.button("Stop")).toBeInViewport({ ratio: 1 });
});

test("pressing a piece selects no text in Safari", async ({ editor }) => {
  const styles = (await editor.page.locator("style").textContent()) ?? "";
  expect(styles.match(/-webkit-user-select:none/g)).toHaveLength(2);
});

test.describe("in French at 320 px", () => {
  test.use({ viewport: { width: 320, height: 600 }, locale: "fr-FR" });

  test("no label is cut short or leaves its button", async ({ editor, page }) => {
    const overflowing = () =>
      page
        .locator(".button, .verdict :is(small, strong), .score dt, h1, .field, dialog, main")
        .evaluateAll((all) =>
          all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent),
        );
    await editor.button("Optimiser").tap();
    expect(await overflowing()).toEqual([]);
    const labels = await page
      .locator(".toolbar span")
      .evaluateAll((all) => all.map((span) => span.getBoundingClientRect().toJSON()));
    const gaps = labels.slice(1).map(({ left }, index) => left - labels[index].right);
    expect(Math.min(...gaps)).toBeGreaterThan(4);
    for (const name of ["Nouveau", "Ouvrir", "Enregistrer", "Règles", "Aide et réglages"]) {
      await editor.button(name).tap();
      expect(await overflowing(), name).toEqual([]);
      await editor.press("Escape");
    }
  });
});
