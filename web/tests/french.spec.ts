import { expect } from "@playwright/test";
import { PAGE, solveur } from "./browser";
import { CORNERS, test } from "./editor";

test.use({ locale: "fr-FR" });

test("the page and its example are in French until the player chooses otherwise", async ({
  editor,
  page,
}) => {
  await expect(editor.figure("verdict")).toHaveText("Oui");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Premiers pas");
  await editor.button("Aide et réglages").click();
  await page.getByLabel("Langue").selectOption("English");
  await page.reload();
  await expect(editor.figure("verdict")).toHaveText("Yes");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("First steps");
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
});

/** What the binary says on standard error in French, which must differ from its English. */
function inFrench(command: string, input = ""): string {
  const [english, french] = ["en", "fr"].map(
    (code) => solveur(`${command} --language ${code}`, input).stderr,
  );
  expect(french, input).not.toBe(english);
  return french ?? "";
}

const BAD_INPUTS = [
  "2 2\n0 1 4 0\n0 0 ? 1\n2 0 0 3\n4 3 0 0\n",
  "2 2\n0 1 4 0\n0 0 2 1\n",
  "1 2\n0 1 0 0 0 0\n0 0 0 1 0 0\n",
  "1 2\n0 1 0 0 7 7\n0 0 0 1 -1 -1\n",
  "1 1\n# solveur rules 9:\n0 0 0 0\n",
  "  ^     ^\n 1 2   1 2\n/_3_\\ /_3_\\\n",
];

const UNSOLVABLE = [
  "1 2\n0 1 0 0 0 0\n0 0 0 2 0 1\n",
  "1 2\n0 0 0 1 0 0\n0 1 0 0 -1 -1\n",
  CORNERS.replace("4 3", "5 3"),
  CORNERS.replace("4 3", "3 4"),
  "1 2\n# solveur rules 2: --rim free --match halves\n1 1 1 1\n2 2 2 -3\n",
];

test("input errors, reasons and generator errors are the binary's, in French", async ({
  editor,
  page,
}) => {
  const alert = editor.dialog().getByRole("alert");
  const expectAmong = async (stderr: string, shown: string | null) => {
    expect(shown?.length).toBeGreaterThan(15);
    expect(stderr).toContain(shown);
  };
  for (const input of BAD_INPUTS) {
    await editor.paste(input);
    await expect(alert).toContainText("Ligne");
    await expectAmong(inFrench("", input), (await alert.innerText()).replace(/^Ligne \d+ : /, ""));
    await editor.press("Escape");
  }
  for (const input of UNSOLVABLE) {
    await editor.open(input);
    await editor.button("Terminer").click();
    await expectAmong(
      inFrench("--explain", input),
      ((await page.locator(".reason").textContent()) ?? "").slice(0, -1),
    );
  }

  await editor.button("Nouveau").click();
  await page.getByLabel("Lignes").fill("1");
  await page.getByLabel("Colonnes").fill("1");
  await page.getByLabel("Genre").selectOption("Une pièce retournée");
  await editor.button("Créer").click();
  await expectAmong(
    inFrench("generate squares --size 1x1 --colours 8 --kind mirror --seed 1"),
    await alert.textContent(),
  );
  await page.getByLabel("Graine").fill("99999999999999999999");
  await expect(alert).toBeHidden();
  await editor.button("Créer").click();
  await expect(alert).toContainText("Une graine vaut au plus");
  await editor.press("Escape");
  await editor.visit(`${PAGE}#game=1&pieces=0.0.0.0-5&shape=grid&size=1x1&rim=0&turns=yes`);
  await expect(editor.figure("notice")).toHaveText("Ce lien est abîmé ou incomplet.");
});
