import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { inRepository, PAGE } from "./browser";
import { CORNERS, Editor, test } from "./editor";

test("the game and its history outlive a reload", async ({ editor, page }) => {
  await editor.open(CORNERS);
  await editor.drag(editor.loose(1), editor.cell(0));
  await editor.drag(editor.loose(2), editor.cell(1));
  await page.reload();
  await editor.expectBoard([1, 2, 0, 0]);
  await editor.button("Undo").click();
  await editor.expectBoard([1, 0, 0, 0]);
});

test("two tabs share one game, and keep different games apart", async ({
  editor,
  page,
  context,
}) => {
  await editor.open(CORNERS, "first");
  await editor.drag(editor.loose(1), editor.cell(0));
  const other = await new Editor(await context.newPage()).visit();
  await other.drag(other.loose(2), other.cell(1));
  await editor.expectBoard([1, 2, 0, 0]);

  await other.open(CORNERS, "second");
  await editor.drag(editor.loose(3), editor.cell(3));
  await other.drag(other.loose(4), other.cell(2));
  await page.reload();
  await editor.expectBoard([1, 2, 0, 3]);
  await editor.button("Open").click();
  await page.getByRole("button", { name: /^second/ }).click();
  await editor.expectBoard([0, 0, 4, 0]);

  await other.press("Control+z", "Control+z");
  await other.expectBoard([0, 0, 0, 0]);
  await expect(other.page.getByRole("heading", { level: 1 })).toHaveText("second");
});

test("Undo never leaves its game, and each game keeps its own history", async ({
  editor,
  page,
}) => {
  await editor.open(CORNERS, "first");
  await editor.place([1, 0], [2, 1]);
  await editor.open(CORNERS, "second");
  await editor.place([3, 3]);
  await editor.press(...Array(6).fill("Control+z"));
  await editor.expectBoard([0, 0, 0, 0]);
  await editor.button("Open").click();
  await page.getByRole("button", { name: /^first/ }).click();
  await editor.expectBoard([1, 2, 0, 0]);
  await editor.button("Undo").click();
  await editor.expectBoard([1, 0, 0, 0]);
});

test("Undo and Colours keep the newer moves of another tab", async ({ editor, page, context }) => {
  await editor.open(CORNERS);
  await editor.place([1, 0]);
  await editor.press("c");
  const other = await new Editor(await context.newPage()).visit();
  await other.place([2, 1], [3, 3]);
  await other.cell(0).click({ button: "right" });
  await expect(editor.cell(0)).toHaveAccessibleName(/north 0, east 0, south 1, west 4/);
  await expect(editor.button("Undo")).toBeDisabled();
  await page.getByLabel("east", { exact: true }).fill("9");
  await editor.button("Apply").click();
  await expect(editor.cell(0)).toHaveAccessibleName(/north 0, east 0, south 9, west 4/);
  await editor.press("Control+z", "Control+z", "Control+z");
  await expect(editor.cell(0)).toHaveAccessibleName(/north 0, east 0, south 1, west 4/);
  await editor.expectBoard([1, 2, 0, 3]);
});

test("a tab that missed the news of a move does not overwrite it", async ({ editor, page }) => {
  await editor.open(CORNERS);
  await editor.place([1, 0]);
  // A page gets no event for its own writes, as a frozen tab gets none for those of others.
  await page.evaluate(() => {
    const key = `solveur:game:${sessionStorage["solveur:current"]}`;
    localStorage[key] = localStorage[key].replace("0.0.2.1", "0.0.2.1-1");
  });
  await editor.button("Undo").click();
  await editor.expectBoard([1, 2, 0, 0]);
});

test("version 1 opens whole, and a later version is left alone", async ({ editor, page }) => {
  const stored = {
    "solveur:game:old":
      "game=1&name=Mine&pieces=0.7.0.0-0L_0.0.0.7&shape=grid&size=1x2&rim=free&turns=no&saved=1",
    "solveur:game:new": "game=3&saved=2",
  };
  await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Mine");
  await expect(page.getByText("1 × 2 squares, free rim, no turns")).toBeVisible();
  await expect(editor.cell(0)).toHaveAccessibleName(/east 7.*locked/);
  await editor.button("Finish").click();
  await editor.expectBoard([1, 2]);
  expect(await page.evaluate(() => localStorage["solveur:game:new"])).toBe("game=3&saved=2");
});

test("version 2 opens whole", async ({ editor, page }) => {
  const record =
    "game=2&name=Zoo&pieces=0.1.0-0L_2.0.2_1.0.0_0.0.1&names=0+fox%2Fhead+fox%2Ftail&match=halves&shape=pyramid&size=2x3&rim=0&turns=yes";
  await editor.visit(`${PAGE}#${record}`);
  await expect(page.getByText("Pyramid of 2 rows, opposite halves, rim 0")).toBeVisible();
  await expect(editor.cell(0)).toHaveAccessibleName(/right fox\/head.*locked/);
  await editor.button("Save").click();
  await expect(page.getByLabel("Link to this position")).toHaveValue(`${PAGE}#${record}`);
});

test("files that the first release saved open whole, with a comment added too", async ({
  editor,
}) => {
  for (const [name, pieces] of [
    ["grid", [1, 2, 0, 0]],
    ["pyramid", [0, 0, 3, 0]],
  ] as const) {
    const saved = readFileSync(inRepository(`web/tests/samples/game-1-${name}.txt`), "utf8");
    for (const text of [saved, `# Tuesday's game\n${saved}// to finish\n`]) {
      await editor.open(text);
      await editor.expectBoard(pieces);
      await expect(editor.page.getByRole("heading", { level: 1 })).toHaveText("Mine");
      await expect(editor.page.getByRole("gridcell", { name: /locked/ })).toHaveCount(1);
    }
  }
});

test("a browser that keeps nothing says so, and still plays", async ({ editor, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.reload();
  await editor.button("Finish").click();
  await expect(editor.figure("verdict")).toHaveText("Solved!");
  await expect(page.getByText("This browser cannot keep your work.")).toBeVisible();
  await editor.open(CORNERS);
  await editor.button("Open").click();
  await page.getByRole("button", { name: /^First steps.*16 of 16/ }).click();
  await expect(editor.figure("verdict")).toHaveText("Solved!");
});
