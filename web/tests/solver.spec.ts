import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { inRepository, solveur } from "./browser";
import { CORNERS, hardGrid, test } from "./editor";

for (const options of ["triominos --rows 3 --values 7", "squares --size 3x3 --colours 4"]) {
  test(`hints and Finish reach a board that the binary accepts: ${options}`, async ({ editor }) => {
    await editor.open(solveur(`generate ${options} --seed 1`).stdout);
    for (const placed of [1, 2, 3]) {
      await editor.button("Hint").click();
      await expect(editor.figure("placed")).toHaveText(`${placed}/9`);
    }
    const unfinished = await editor.download();
    expect(solveur("validate", unfinished).stdout).toMatch(/\b3 (of 9 )?pieces/);
    expect(solveur("validate", solveur("", unfinished).stdout).stdout).toContain("complete: 9");
    await editor.button("Finish").click();
    await expect(editor.figure("verdict")).toHaveText("Solved!");

    const { status, stdout, stderr } = solveur("validate", await editor.download());
    expect([status, stderr]).toEqual([0, ""]);
    expect(stdout).toContain("complete: 9 pieces placed, no conflict");
    await editor.button("Undo").click();
    await expect(editor.figure("placed")).toHaveText("3/9");
  });
}

test("a pyramid is finished around pieces that the player placed", async ({ editor }) => {
  await editor.open(solveur("generate triominos --rows 3 --values 3 --seed 1").stdout);
  for (const piece of [1, 2, 3]) {
    await editor.drag(editor.loose(piece), editor.cell(4));
    const corner = (await editor.cellNames())[4] ?? "";
    await editor.button("Finish").click();
    await expect(editor.figure("verdict")).toHaveText("Solved!");
    await expect(editor.cell(4)).toHaveAccessibleName(corner);
    await editor.button("Clear").click();
  }
});

test("Finish gives the binary's reason when there is no solution", async ({ editor, page }) => {
  const clash = "2 2\n0 1 4 0 0 0\n0 0 2 1\n0 0 3 2 0 1\n4 3 0 0\n";
  await editor.open(clash);
  await editor.button("Finish").click();
  await expect(page.getByRole("alert")).toContainText("pas de solution.");
  const reason = (await page.locator(".reason").first().textContent()) ?? "";
  expect(reason).toContain("(0,1)");
  expect(solveur("--explain", clash).stderr).toContain(reason.slice(0, -1));
});

test("stepping shows each solution once, as one step of the history", async ({ editor, page }) => {
  const puzzle = solveur("generate triominos --rows 3 --values 7 --seed 1").stdout;
  const total = Number(solveur("--count", puzzle).stdout);
  expect(total).toBeGreaterThan(32);
  await editor.open(puzzle);
  await editor.button("Count").click();
  await expect(editor.figure("count")).toHaveText(`${total} solutions`);
  const boards = new Set<string>();
  for (let step = 1; step <= 36; step++) {
    await editor.button("Next").click();
    await expect(page.getByText(`Solution ${step}`, { exact: true })).toBeVisible();
    boards.add(String(await editor.cellNames()));
  }
  expect(boards.size).toBe(36);
  await expect(editor.figure("verdict")).toHaveText("Solved!");

  await page.getByLabel("Count the turns of a board as one").check();
  const classes = solveur("--count --up-to-rotation", puzzle).stdout.trim();
  await expect(editor.figure("count")).toHaveText(`${classes} solutions`);
  await editor.press("Control+z");
  await expect(editor.figure("placed")).toHaveText("0/9");
});

test("long work shows progress, leaves the page alive, and can be stopped", async ({
  editor,
  page,
}) => {
  await editor.open(hardGrid());
  await editor.button("Finish").click();
  await expect(editor.figure("effort")).toContainText("nodes");
  await editor.button("Stop").click();
  await expect(editor.figure("job")).toContainText("Stopped before an answer.");
  await expect(editor.figure("verdict")).toHaveText("Not known yet");
  await expect.poll(() => page.workers().length).toBe(0);

  await editor.button("Count").click();
  await expect(editor.figure("effort")).toContainText("nodes");
  await editor.button("Stop").click();
  await expect(editor.figure("job")).toContainText("Stopped before the end");
  await editor.button("Count").click();
  await editor.drag(editor.loose(1), editor.cell(100));
  await expect(editor.figure("job")).toBeHidden();
  await editor.open(CORNERS);
  await expect(editor.figure("verdict")).toHaveText("Yes");
});

test("the optimiser keeps locked pieces, and its best board outlives Stop", async ({
  editor,
  page,
}) => {
  await editor.open(
    solveur("generate squares --size 16x16 --colours 22 --seed 1 --placed 1").stdout,
  );
  const clue = (await editor.cellNames()).find((name) => name.includes("locked")) ?? "no clue";
  await editor.button("Optimise").click();
  await page.getByLabel("Duration").selectOption("1 h");
  await expect(editor.figure("job")).toHaveAttribute("aria-busy", "false");
  await expect(editor.figure("placed")).toHaveText("1/256");
  await editor.button("Start").click();
  await expect(page.getByRole("img", { name: "Matched edges over time" })).toBeVisible();
  await expect(editor.figure("best")).toHaveText(/^[34]\d\d of 480/);

  // The curve goes on while the score stands still, and a new name does not end the work.
  const line = async () => (await page.locator(".curve .line").getAttribute("d")) ?? "";
  const levelLength = async () => {
    const [, lastGain, now] = /H([\d.]+)V[\d.]+H([\d.]+)$/.exec(await line()) ?? [];
    return Number(now) - Number(lastGain);
  };
  await expect.poll(levelLength).toBeGreaterThan(2);
  await editor.button("Save").click();
  await page.getByLabel("Name", { exact: true }).pressSequentially("ab");
  await editor.press("Escape");
  await editor.button("Stop").click();

  const best = Number.parseInt((await editor.figure("best").textContent()) ?? "", 10);
  await expect(editor.figure("matched")).toHaveText(`${best}/480`);
  await expect(page.getByRole("gridcell", { name: clue })).toBeVisible();
  expect(solveur("validate", await editor.download()).stdout).toContain(`${480 - best} conflicts`);
});

test("Optimise replaces a board with a wrong rim, and names a locked piece in its way", async ({
  editor,
  page,
}) => {
  await editor.open("1 2\n0 0 0 1 0 0\n0 1 0 0 0 1\n");
  await expect(editor.figure("matched")).toHaveText("1/1");
  await editor.optimise();
  await expect(editor.figure("verdict")).toHaveText("Solved!");
  await expect(editor.figure("job")).not.toContainText("as good");

  await editor.button("Undo").click();
  await editor.cell(1).click();
  await editor.button("Lock").click();
  await editor.optimise();
  await expect(page.getByRole("alert")).toContainText("Piece 2, locked at (0,1), shows a wrong");
  await expect(editor.figure("job")).not.toContainText("Stopped");
});

for (const folder of ["solvable", "unsolvable"]) {
  test(`the page and the binary agree on testdata/${folder}`, async ({ editor, page }) => {
    const names = readdirSync(inRepository(`testdata/${folder}`)).filter((name) =>
      name.endsWith(".txt"),
    );
    let counted = 0;
    for (const name of names) {
      const text = readFileSync(inRepository(`testdata/${folder}/${name}`), "utf8");
      const answers = (options: string) => solveur(options, text).stdout.trim().split(/\n+/);
      const [verdicts, counts] = [
        answers("--count --limit 1"),
        answers("--count --node-limit 2e6"),
      ];
      for (const [index, verdict] of verdicts.entries()) {
        await editor.drop(name, text);
        if (verdicts.length > 1) await page.locator(".listing .choice").nth(index).click();
        const title = verdicts.length > 1 ? `${name} (${index + 1})` : name;
        await expect(page.locator("h1")).toHaveText(title);
        await expect(editor.figure("verdict"), name).toHaveText(verdict === "0" ? "No" : "Yes");
        const count = Number(counts[index]);
        if (Number.isNaN(count)) continue;
        await editor.button("Count").dispatchEvent("click");
        await expect(editor.figure("count"), name).toHaveText(
          new RegExp(`^${count.toLocaleString("en")} solutions?$`),
        );
        counted++;
      }
    }
    expect(counted).toBeGreaterThan(10);
  });
}
