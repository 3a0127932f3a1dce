import { expect } from "@playwright/test";
import { solveur } from "./browser";
import { CORNERS, CORNERS_WITH_CLUE, hardGrid, test } from "./editor";

test("the mouse places, turns, swaps and lifts, and all of it can be undone", async ({
  editor,
}) => {
  await editor.open(CORNERS);
  await editor.drag(editor.loose(1), editor.cell(0));
  await editor.drag(editor.loose(2), editor.cell(1));
  await expect(editor.figure("matched")).toHaveText("1/4");

  await editor.cell(1).click({ button: "right" });
  await expect(editor.figure("conflicts")).toHaveText("2");
  await expect(editor.figure("verdict")).toHaveText("No");
  await editor.drag(editor.cell(0), editor.cell(1));
  await editor.expectBoard([2, 1, 0, 0]);
  await editor.drag(editor.cell(0), editor.loose(3));
  await editor.expectBoard([0, 1, 0, 0]);

  await editor.press("Control+z", "Control+z", "Control+z");
  await editor.expectBoard([1, 2, 0, 0]);
  await expect(editor.figure("verdict")).toHaveText("Yes");
  await expect(editor.figure("announcement")).toHaveText("Undone. 2 pieces on the board.");
  await editor.button("Redo").click();
  await expect(editor.figure("announcement")).toHaveText("Redone. 2 pieces on the board.");
  await expect(editor.figure("conflicts")).toHaveText("2");
});

test("the keyboard alone solves a puzzle and lifts an area", async ({ editor, page }) => {
  await editor.open(CORNERS);
  while (!(await editor.cell(0).evaluate((cell) => cell === document.activeElement)))
    await editor.press("Tab");
  await editor.press("Tab", "t", "t", "Enter", "t", "Enter");
  for (const arrow of ["ArrowRight", "ArrowDown", "ArrowLeft"])
    await editor.press(arrow, "Enter", "t", "Enter");
  await editor.expectBoard([1, 2, 4, 3]);
  await expect(editor.figure("verdict")).toHaveText("Solved!");

  await editor.press("l", "Escape", "Shift+ArrowUp", "Shift+ArrowRight");
  await expect(page.getByText("The area holds 4 pieces.")).toBeVisible();
  await editor.press("Delete");
  await editor.expectBoard([0, 0, 4, 0]);
});

test("a locked piece stays where it is", async ({ editor }) => {
  await editor.open(CORNERS_WITH_CLUE);
  await editor.drag(editor.loose(2), editor.cell(0));
  await editor.drag(editor.cell(0), editor.cell(3));
  await editor.expectBoard([1, 0, 0, 0]);
  await editor.cell(0).click();
  await expect(editor.button("Colours")).toBeDisabled();
  await editor.press("c");
  await expect(editor.figure("notice")).toContainText("This piece is locked.");
  await expect(editor.dialog()).toBeHidden();
  await editor.button("Unlock").click();
  await editor.button("Lift").click();
  await editor.expectBoard([0, 0, 0, 0]);
});

test("it shows what fits where, and the cells that nothing fits", async ({ editor, page }) => {
  await editor.open(CORNERS_WITH_CLUE);
  await editor.cell(1).click();
  await expect(page.getByRole("option", { name: /fits$/ })).toHaveAccessibleName(/^Piece 2:/);
  await editor.press("Escape");
  await editor.loose(4).click();
  await expect(page.getByRole("gridcell", { name: /, fits$/ })).toHaveCount(2);
  await expect(editor.loose(4).locator(".number")).toHaveText("4");

  await editor.button("Colours").click();
  await page.getByLabel("north", { exact: true }).fill("x");
  await editor.button("Apply").click();
  await expect(page.getByRole("alert")).toHaveText("Each colour is a whole number.");
  await page.getByLabel("north", { exact: true }).fill("9");
  await editor.button("Apply").click();
  await expect(editor.cell(2)).toHaveAccessibleName("(1,0) empty, nothing fits");
  await expect(editor.figure("verdict")).toHaveText("No");
});

test("other rules change the verdict, and go into the saved file", async ({ editor, page }) => {
  await editor.open("1 2\n1 2 3 4\n5 6 7 2\n");
  await expect(editor.figure("verdict")).toHaveText("No");
  await editor.button("Rules").click();
  await page.getByLabel("Any colour may lie on the rim").check();
  await page.getByLabel("Pieces may turn").uncheck();
  await editor.button("Apply").click();
  await expect(editor.figure("verdict")).toHaveText("Yes");
  await editor.loose(1).click({ button: "right" });
  await expect(editor.loose(1)).toHaveAccessibleName(/north 1/);
  expect(solveur("--count", await editor.download()).stdout).toBe("1\n");
});

test("keys act on the piece in focus, whatever an earlier key acted on", async ({ editor }) => {
  await editor.open(CORNERS);
  await editor.place([2, 1], [3, 3], [4, 2], [1, 0]);
  await editor.press("l", "ArrowRight", "Delete");
  await editor.expectBoard([1, 0, 4, 3]);
  await editor.press("ArrowDown", "c", "Escape", "ArrowLeft", "r", "l");
  await expect(editor.cell(2)).toHaveAccessibleName(/Piece 4: north 0, east 4.*locked/);
  await expect(editor.cell(3)).toHaveAccessibleName(/Piece 3: north 2(?!.*locked)/);
});

test("a tap after a turn chooses the next piece, and a swap turns both to fit", async ({
  editor,
}) => {
  await editor.open(CORNERS);
  await editor.place([1, 3], [3, 0]);
  for (const cell of [0, 0, 3]) await editor.cell(cell).click();
  await expect(editor.cell(3)).toHaveAttribute("aria-selected", "true");
  await editor.expectBoard([3, 0, 0, 1]);
  await editor.cell(0).click();
  await editor.expectBoard([1, 0, 0, 3]);
  await expect(editor.figure("conflicts")).toHaveText("0");
});

test("Colours changes its own piece after Finish has ended and turned it", async ({
  editor,
  page,
}) => {
  await editor.open(CORNERS_WITH_CLUE.replace("2 0 0 3", "3 2 0 1"));
  await editor.loose(3).click();
  const release = await editor.holdSearches();
  await editor.press("c");
  await page.getByLabel("west", { exact: true }).fill("0");
  await editor.button("Apply").click();
  await editor.button("Finish").click();
  await editor.loose(4).click();
  await editor.press("c");
  await release();
  await editor.expectBoard([1, 2, 4, 3]);
  await page.getByLabel("north", { exact: true }).fill("9");
  await editor.button("Apply").click();
  await expect(editor.cell(0)).toHaveAccessibleName(/north 0, east 1, south 4, west 0/);
  await expect(editor.cell(2)).toHaveAccessibleName(/Piece 4: north 9, east 3, south 0, west 0/);
});

test("a cell is offered just the pieces that can lie on it", async ({ editor, page }) => {
  const rimFaces = (name: string) => name.match(/ 0\b/g)?.length ?? 0;
  const names = (options: ReturnType<typeof page.locator>) =>
    options.evaluateAll((all) =>
      all.map((option) => option.ariaLabel?.replace(", fits", "") ?? ""),
    );
  await editor.open(solveur("generate squares --size 4x4 --colours 5 --seed 1").stdout);
  const pieces = await names(page.getByRole("option"));
  for (const [cell, rimSides, count] of [
    [5, 0, 4],
    [1, 1, 8],
    [0, 2, 4],
  ] as const) {
    await editor.cell(cell).click();
    await expect(page.getByText(`${count} pieces fit at`)).toBeVisible();
    const offered = await names(page.getByRole("option", { name: /fits$/ }));
    expect(offered).toEqual(pieces.filter((name) => rimFaces(name) === rimSides));
  }
});

test("the focus moves to a neighbour when its element leaves the page", async ({
  editor,
  page,
}) => {
  await editor.open(hardGrid());
  await editor.button("Finish").click();
  await editor.button("Stop").focus();
  await editor.press("Enter");
  await expect(editor.button("Close")).toBeFocused();
  await editor.press("Enter");
  await expect(editor.button("Hint")).toBeFocused();

  await editor.open(CORNERS_WITH_CLUE);
  await editor.loose(2).focus();
  await editor.press("h");
  await expect(page.locator("[data-piece]:focus")).toHaveAccessibleName(/^Piece 3/);
});
