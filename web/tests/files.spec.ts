import { expect } from "@playwright/test";
import { PAGE, solveur } from "./browser";
import { CORNERS, Editor, test } from "./editor";

test("bad input gets the binary's message, and the board is kept", async ({ editor, page }) => {
  const before = await editor.cellNames();
  const bad = "2 2\n0 1 4 0\n0 0 <img/src=x> 1\n2 0 0 3\n4 3 0 0\n";
  const [, line, cause] = /:(\d+): (.*)/.exec(solveur("", bad).stderr) ?? [];
  await editor.paste(bad);
  await expect(page.getByRole("alert")).toHaveText(`Line ${line}: ${cause}`);
  await editor.choose("letter.txt", "Dear reader,\n");
  await expect(page.getByRole("alert")).toHaveText("No problem was found in this text.");
  await editor.choose("large.txt", solveur("generate squares --size 40x40 --seed 1").stdout);
  await expect(page.getByRole("alert")).toContainText("1,600 pieces is too large to draw");
  await editor.press("Escape");
  expect(await editor.cellNames()).toEqual(before);
});

test("leaving the file chooser keeps the dialog open", async ({ editor, page }) => {
  await editor.button("Open").click();
  await page.locator("input[type=file]").dispatchEvent("cancel");
  await page.getByLabel("Or paste text or a link").fill(CORNERS);
  await editor.button("Read").click();
  await expect(editor.figure("placed")).toHaveText("0/4");
});

test("a damaged link is refused, and the board is kept", async ({ editor }) => {
  const before = await editor.cellNames();
  const link = (pieces: string) => `game=1&pieces=${pieces}&shape=grid&size=1x2&rim=0&turns=yes`;
  for (const [record, message] of [
    [link("0.1.0.0_0.0.0.1").slice(0, -2), "damaged or cut short"],
    [link("0.1.0.0-0_0.0.0.1-0"), "damaged"],
    [link("0.1.0.0-9_0.0.0.1"), "damaged"],
    [link("0.1.0.0"), "damaged"],
    [link("0.1.0_0.0.0"), "damaged"],
    ["game=2&anything", "newer version"],
  ] as const) {
    await editor.visit(`${PAGE}#${record}`);
    await expect(editor.figure("notice")).toContainText(message);
    expect(await editor.cellNames()).toEqual(before);
  }
});

test("a problem is picked from a dropped stream", async ({ editor, page }) => {
  const stream = solveur("generate triominos --rows 2 --seed 1 --count 30").stdout + CORNERS;
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "<b>many</b>.txt"));
    return transfer;
  }, stream);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByText("31 problems in <b>many</b>.txt")).toBeVisible();
  await editor.button("Next").click();
  await page.getByRole("button", { name: "2 × 2 squares" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("<b>many</b>.txt (31)");
});

test("it reads UTF-16, other side orders and the viewer's links", async ({ editor, page }) => {
  await editor.open(Buffer.from(`\ufeff${CORNERS.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(editor.loose(1)).toHaveAccessibleName("Piece 1: north 0, east 1, south 4, west 0");

  await editor.button("Open").click();
  await page.getByText("How the file is written").click();
  await page.getByLabel("--sides").fill("wnes");
  await editor.open(CORNERS);
  await expect(editor.loose(1)).toHaveAccessibleName("Piece 1: north 1, east 4, south 0, west 0");

  await editor.paste(solveur("convert --to bucas", solveur("", CORNERS).stdout).stdout);
  await expect(editor.figure("verdict")).toHaveText("Solved!");
});

test("a seed gives the binary's puzzle", async ({ editor, page }) => {
  await editor.button("New").click();
  await page.getByLabel("Rows").fill("3");
  await page.getByLabel("Kind").selectOption("One solution");
  await page.getByLabel("Any colour may lie on the rim").check();
  await page.getByLabel("Pieces may turn").uncheck();
  await page.getByLabel("Seed").fill("18446744073709551615");
  await editor.button("Generate").click();
  await expect(editor.dialog()).toBeHidden();
  const options = "--size 3x5 --colours 8 --kind unique --rim free --no-turns";
  expect((await editor.download()).split("# game")[0]).toBe(
    solveur(`generate squares ${options} --seed 18446744073709551615`).stdout,
  );
});

test("every example opens, and the small ones can be completed", async ({ editor, page }) => {
  for (let index = 0; index < 6; index++) {
    await editor.button("New").click();
    await page.locator(".examples button").nth(index).click();
    await expect(editor.figure("verdict")).toHaveText(index < 5 ? "Yes" : "Not known yet");
  }
});

test("a saved file and a link each hold a pyramid's position", async ({
  editor,
  page,
  browser,
}) => {
  await editor.open(solveur("generate triominos --rows 3 --seed 1").stdout);
  await editor.drag(editor.loose(5), editor.cell(2));
  await editor.cell(2).click();
  await editor.press("l", "Escape");
  const [position, saved] = [await editor.cellNames(), await editor.download()];
  await editor.button("Save").click();
  const link = await page.getByLabel("Link to this position").inputValue();

  const friend = await new Editor(await browser.newPage()).visit(link);
  expect(await friend.cellNames()).toEqual(position);
  await friend.open(CORNERS);
  await friend.open(saved.replaceAll("\n", "\r\n"));
  expect(await friend.cellNames()).toEqual(position);
  // An edit by hand counts for more than the comment.
  await friend.open(saved.replace(/_\w_/, "_z_"));
  await expect(friend.loose(1)).toHaveAccessibleName(/base z/);
});

test("it exports the binary's SVG, and prints every piece", async ({ editor, page }) => {
  await editor.open(CORNERS);
  expect(await editor.download("Export SVG")).toBe(solveur("show --svg", CORNERS).stdout);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("figure")).toHaveCount(4);
  await expect(page.getByRole("main")).toBeHidden();
});
