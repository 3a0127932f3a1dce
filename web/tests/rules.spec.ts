/** Opposite halves, named colours and framed pyramids. */

import { expect } from "@playwright/test";
import { solveur } from "./browser";
import { test } from "./editor";

test("in the example of heads and tails, each head is drawn against a tail", async ({
  editor,
  page,
}) => {
  await editor.button("New").click();
  await page.getByRole("button", { name: "Heads and tails" }).click();
  await editor.button("Finish").click();
  await expect(editor.figure("verdict")).toHaveText("Solved!");
  const [east, west] = [
    editor.cell(0).locator(".half").nth(1),
    editor.cell(1).locator(".half").nth(3),
  ];
  await expect(east.or(west).locator("circle")).toHaveCount(1);
  await expect(west.locator("path")).toHaveAttribute(
    "fill",
    (await east.locator("path").getAttribute("fill")) ?? "",
  );
  expect(solveur("validate", await editor.download()).stdout).toContain("no conflict");
});

test("named halves keep their names, and only a mate is offered", async ({ editor, page }) => {
  await editor.open(
    "1 2\nowl/head fox/head owl/head owl/head 0 0\nfox/head fox/tail owl/tail owl/tail -1 -1\n",
  );
  await editor.place([2, 1]);
  await expect(editor.cell(1)).toHaveAccessibleName(/west fox\/tail$/);
  await expect(editor.figure("verdict")).toHaveText("Solved!");

  await editor.press("c");
  await page.getByLabel("west", { exact: true }).fill("cat/tail");
  await editor.button("Apply").click();
  await expect(page.getByRole("alert")).toContainText("fox/head, fox/tail, owl/head, owl/tail");
  await page.getByLabel("west", { exact: true }).fill("fox/head");
  await editor.button("Apply").click();
  await page.reload();
  await expect(editor.figure("conflicts")).toHaveText("1");
  expect(solveur("validate", await editor.download()).stdout).toContain("fox/head");
});

test("a pyramid is given a named rim, and is saved as a problem that keeps its placed piece", async ({
  editor,
  page,
}) => {
  await editor.open("pyramid 2\nsky sky red\nsky sky tan\nsky sky sea\nred tan sea\n");
  await editor.button("Rules").click();
  await page.getByLabel("Any colour may lie on the rim").uncheck();
  await page.getByLabel("Colour of the rim").fill("sky");
  await editor.button("Apply").click();
  await editor.place([3, 0]);
  await expect(editor.figure("verdict")).toHaveText("Yes");

  const saved = await editor.download();
  expect(solveur("--count", saved).stdout).toBe("1\n");
  expect(solveur("", saved).stdout).toContain("sky sky sea 0 0");
});
