/** The page as a player sees it. */

import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { PAGE, solveur } from "./browser";

/** Four corners. Up to rotation, the only solution has them in this order, clockwise. */
export const CORNERS = "2 2\n0 1 4 0\n0 0 2 1\n2 0 0 3\n4 3 0 0\n";

/** A puzzle that no search settles. */
export const hardGrid = () => solveur("generate squares --size 16x16 --colours 22 --seed 1").stdout;

/** The same pieces with the first on its cell, where it starts locked. */
export const CORNERS_WITH_CLUE = CORNERS.replace("0 1 4 0", "0 1 4 0 0 0");

export class Editor {
  constructor(readonly page: Page) {}

  cell = (cell: number) => this.page.locator(`[data-cell="${cell}"]`);
  /** A piece of the tray, by its number from 1. */
  loose = (piece: number) => this.page.getByRole("option", { name: `Piece ${piece}:` });
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  figure = (id: string) => this.page.getByTestId(id);
  dialog = () => this.page.getByRole("dialog");

  async visit(address = PAGE): Promise<this> {
    await this.page.goto(address);
    await expect(this.page.getByRole("grid")).toBeAttached();
    return this;
  }

  async paste(text: string): Promise<void> {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async drop(name: string, text: string): Promise<void> {
    await this.page.evaluate(
      ({ name, text }) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      { name, text },
    );
  }

  /** Holds back every later search, until the function that is returned is called. */
  async holdSearches(): Promise<() => Promise<void>> {
    const release = await this.page.evaluateHandle(() => {
      const post = Worker.prototype.postMessage;
      const held: (() => void)[] = [];
      Worker.prototype.postMessage = function (message: unknown) {
        held.push(() => post.call(this, message));
      };
      return () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
      };
    });
    return () => release.evaluate((call) => call());
  }

  /** Plays pieces from the tray, each given as its number and its cell. */
  async place(...moves: (readonly [piece: number, cell: number])[]): Promise<void> {
    for (const [piece, cell] of moves) await this.drag(this.loose(piece), this.cell(cell));
  }

  async optimise(duration = "10 s"): Promise<void> {
    await this.button("Optimise").click();
    await this.page.getByLabel("Duration").selectOption(duration);
    await this.button("Start").click();
  }

  async choose(name: string, content: string | Buffer): Promise<void> {
    if (!(await this.dialog().isVisible())) await this.page.locator(".menu button").nth(1).click();
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.locator("input[type=file]").setInputFiles(file);
  }

  async open(content: string | Buffer, name = "puzzle.txt"): Promise<void> {
    await this.choose(name, content);
    await expect(this.dialog()).toBeHidden();
  }

  async drag(from: Locator, to: Locator): Promise<void> {
    await this.page.mouse.move(...(await centre(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await centre(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until each cell holds the piece of this number. 0 stands for an empty cell. */
  async expectBoard(pieces: readonly number[]): Promise<void> {
    const numbers = async () =>
      (await this.cellNames()).map((name) => Number(/Piece (\d+)/.exec(name)?.[1] ?? 0));
    await expect.poll(numbers).toEqual(pieces);
  }

  cellNames(): Promise<string[]> {
    return this.page
      .locator("[data-cell]")
      .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""));
  }

  async download(choice = "Save a file"): Promise<string> {
    if (!(await this.dialog().isVisible())) await this.button("Save").click();
    const started = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: choice }).click();
    const path = await (await started).path();
    await this.button("Close").last().click();
    return readFileSync(path, "utf8");
  }
}

export async function centre(element: Locator): Promise<[number, number]> {
  const box = await element.boundingBox();
  if (!box) throw new Error("the element is not on screen");
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Every test also fails on an error in the console, or on a request for anything but the page. */
export const test = base.extend<{ editor: Editor }>({
  editor: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (!request.url().startsWith(PAGE) && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    await use(await new Editor(page).visit());
    expect(faults).toEqual([]);
  },
});
