/** Playwright only drives its own build of Firefox, so Puppeteer drives the one that Debian ships. */

import { test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { onPath, PAGE } from "./browser";

test("Firefox opens the page from a file, plays, searches in a worker and keeps the game", async () => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const shows = (id: string, text: string) =>
      page.waitForFunction(
        (id, text) => document.querySelector(`[data-testid=${id}]`)?.textContent === text,
        {},
        id,
        text,
      );
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(PAGE);
    await shows("verdict", "Yes");
    await page.click("[data-piece]");
    await page.click("[data-cell]:empty");
    await shows("placed", "4/16");
    await page.reload();
    await shows("placed", "4/16");
    await page.click("[aria-label=Undo]");
    await page.click("[aria-label=Finish]");
    await shows("verdict", "Solved!");
  } finally {
    await browser.close();
  }
});
