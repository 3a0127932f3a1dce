import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { test } from "./editor";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no fault in the ${colorScheme} page or its dialogs`, async ({ editor, page }) => {
    const audit = async () => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await editor.button("Count").click();
    await editor.loose(1).click();
    await audit();
    for (const name of colorScheme === "light"
      ? ["New", "Open", "Rules"]
      : ["Save", "Colours", "Help and settings"]) {
      await editor.button(name).click();
      await audit();
      await editor.press("Escape");
      await expect(editor.button(name)).toBeFocused();
    }
  });
}

test("the help explains each mark and each button of the solver", async ({ editor, page }) => {
  await editor.button("Help and settings").click();
  await expect(page.locator(".legend li svg > g")).toHaveCount(7);
  for (const name of ["Finish", "Count", "Optimise"]) {
    await expect(editor.dialog().getByRole("term").filter({ hasText: name })).toBeVisible();
  }
});
