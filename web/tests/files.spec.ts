import { expect } from "@playwright/test";
import { PAGE, solveur } from "./browser";
import { CORNERS, CORNERS_WITH_CLUE, Editor, test } from "./editor";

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
    ["game=3&anything", "newer version"],
  ] as const) {
    await editor.visit(`${PAGE}#${record}`);
    await expect(editor.figure("notice")).toContainText(message);
    expect(await editor.cellNames()).toEqual(before);
  }
});

test("a problem is picked from a dropped stream", async ({ editor, page }) => {
  const stream = solveur("generate triominos --rows 2 --seed 1 --count 30").stdout + CORNERS;
  await editor.drop("<b>many</b>.txt", stream);
  await expect(page.getByText("31 problems in <b>many</b>.txt")).toBeVisible();
  await editor.button("Next").click();
  await expect(page.locator(".listing .badge").first()).toHaveText("21");
  await page.getByLabel("Go to problem").pressSequentially("29");
  await expect(page.locator(".listing .badge").first()).toHaveText("21");
  await editor.press("Enter");
  await expect(page.locator(".listing .badge")).toHaveText(["29", "30", "31"]);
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
  for (let index = 0; index < 7; index++) {
    await editor.button("New").click();
    await page.locator(".examples button").nth(index).click();
    await expect(editor.figure("verdict")).toHaveText(index < 6 ? "Yes" : "Not known yet");
  }
});

test("a saved file and a link each hold a pyramid's position", async ({
  editor,
  page,
  browser,
}) => {
  await editor.open(solveur("generate triominos --rows 3 --seed 1").stdout);
  await editor.drag(editor.loose(5), editor.cell(2));
  await editor.press("l");
  const [position, saved] = [await editor.cellNames(), await editor.download()];
  await editor.button("Save").click();
  const link = await page.getByLabel("Link to this position").inputValue();

  const friend = await new Editor(await browser.newPage()).visit(link);
  expect(await friend.cellNames()).toEqual(position);
  await friend.open(CORNERS);
  await friend.open(saved.replaceAll("\n", "\r\n"));
  expect(await friend.cellNames()).toEqual(position);
  // An edit by hand counts for more than the comment.
  await friend.open(saved.replace(/ 1 1\n/, " 0 0\n"));
  await expect(friend.cell(0)).toHaveAccessibleName(/Piece 5/);
  await expect(friend.figure("notice")).toContainText("the comment is ignored");
});

test("the SVG is the binary's, has the screen's colours, and can be bare", async ({
  editor,
  page,
}) => {
  await editor.open(CORNERS);
  const svg = await editor.download("Export SVG");
  expect(svg).toBe(solveur("show --svg", CORNERS).stdout);
  const fills = await page
    .locator(".tray .face")
    .evaluateAll((faces) => faces.map((face) => face.getAttribute("fill")));
  expect(new Set(fills).size).toBe(5);
  for (const fill of fills) expect(svg).toContain(`"${fill}"`);

  await editor.button("Save").click();
  await page.getByLabel("With a caption").uncheck();
  await page.getByLabel("With labels").uncheck();
  expect(await editor.download("Export SVG")).toMatch(/^(?!.*<text).*<polygon/s);
});

test("the sheet has pieces of the stated size, the clues and a solution, a page each", async ({
  editor,
  page,
}) => {
  await editor.open(CORNERS_WITH_CLUE);
  await editor.place([2, 3]);
  await editor.button("Save").click();
  await page.getByLabel("Side of a piece, in mm").fill("30");
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(3);

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  const pages = page.locator("#sheet section");
  await expect(pages.first()).toContainText("Pieces of 30 mm.");
  for (const [index, numbers] of [["1", "2", "3", "4"], ["1"], ["1", "2", "3", "4"]].entries()) {
    await expect(pages.nth(index).locator(".number")).toHaveText(numbers);
    const pixels = (await pages.nth(index).locator(".tile").first().boundingBox())?.width ?? 0;
    expect((pixels * 25.4) / 96).toBeCloseTo(30, 1);
  }
  await expect(page.getByRole("main")).toBeHidden();
});

test("a link opens from within a message, and Save says what each link lacks", async ({
  editor,
  page,
}) => {
  await editor.open(CORNERS_WITH_CLUE);
  await editor.button("Save").click();
  await expect(editor.dialog()).toContainText("needs their own copy of the page");
  await expect(editor.dialog()).toContainText("leaves out the 3 pieces of the tray");
  const link = await page.getByLabel("Link to this position").inputValue();
  for (const message of [`Try this one:\n${link}\n`, `See ${link}.`, `(${link}), it is easy`]) {
    await editor.paste("1 1\n# solveur rules 1: --rim free\n1 2 3 4 0 0\n");
    await editor.expectBoard([1]);
    await editor.paste(message);
    await editor.expectBoard([1, 0, 0, 0]);
  }
  await editor.button("Rules").click();
  await page.getByLabel("Pieces may turn").uncheck();
  await editor.button("Apply").click();
  await editor.button("Save").click();
  await expect(editor.dialog()).toContainText("There is no link for e2.bucas.name");
});

test("Open keeps typed text, and Read takes the text or file that came last", async ({
  editor,
  page,
}) => {
  const field = page.getByLabel("Or paste text or a link");
  await editor.button("Open").click();
  await editor.button("Read").click();
  await expect(page.getByRole("alert")).toHaveText("Choose a file or paste some text first.");
  await field.fill("1 1\n0 0 0 0\n");
  await expect(page.getByRole("alert")).toBeHidden();
  await page.mouse.click(5, 5);
  await expect(field).toHaveValue("1 1\n0 0 0 0\n");

  await page.getByText("How the file is written").click();
  await page.getByLabel("--sides").fill("up");
  await editor.drop("corners.txt", CORNERS);
  await expect(page.getByRole("alert")).toContainText("The order of the sides");
  await page.getByLabel("--sides").fill("");
  await editor.button("Read").click();
  await expect(editor.figure("placed")).toHaveText("0/4");
});

test("a notice's advice can be followed, and the notice ends with its puzzle", async ({
  editor,
  page,
}) => {
  await editor.open(`Dear reader,\n${CORNERS}`);
  await expect(editor.figure("notice")).toContainText("Line 1");
  await editor.button("Open").click();
  await page.getByText("How the file is written").click();
  await page.getByLabel("--sides").fill("wnes");
  await editor.button("Read").click();
  await expect(editor.loose(1)).toHaveAccessibleName(/north 1, east 4/);
  await expect(editor.figure("notice")).toBeVisible();
  await editor.button("New").click();
  await page.getByRole("button", { name: "Tetravex" }).click();
  await expect(editor.figure("notice")).toBeHidden();
});

test("a photo gets one short refusal", async ({ editor, page }) => {
  for (const type of ["jpeg", "png"] as const) {
    await editor.choose(`photo.${type}`, await page.screenshot({ type }));
    await expect(page.getByRole("alert")).toHaveText(/picture/);
    await editor.press("Escape");
  }
});
