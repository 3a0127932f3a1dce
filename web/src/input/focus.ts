/** The keyboard's focus. The board and the tray are one tab stop each. */

import { perGame } from "../state/scoped";
import { occupants } from "../state/selection";

const BOARD_STOP = "[data-cell][tabindex='0']";
const TRAY_STOP = "[data-piece][tabindex='0']";

/** The cell and the piece of the tray that Tab leads to. */
export const focusedCell = perGame(0);
export const focusedPiece = perGame(0);

export function cellElement(cell: number): HTMLElement | null {
  return document.querySelector(`[data-cell='${cell}']`);
}

export function focusCell(cell: number, options?: FocusOptions): void {
  cellElement(cell)?.focus(options);
}

export function switchBetweenBoardAndTray(): void {
  const isInTray = document.activeElement?.matches("[data-piece]");
  document.querySelector<HTMLElement>(isInTray ? BOARD_STOP : TRAY_STOP)?.focus();
}

/** The piece that has the focus, in the tray or on the board. */
export function pieceInFocus(): number | undefined {
  const { cell, piece } = (document.activeElement as HTMLElement | null)?.dataset ?? {};
  return piece === undefined ? occupants.value.get(Number(cell)) : Number(piece);
}

/**
 * A browser drops the focus when the focused element leaves the page, as Stop does once it is
 * pressed. The focus then goes to the board, the tray or a button, in the nearest ancestor that is still there.
 */
export function keepFocusWithin(root: Element): void {
  let ancestors: HTMLElement[] = [];
  root.addEventListener("focusin", (event) => {
    ancestors = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  // A click on the background takes the focus away on purpose.
  addEventListener("pointerdown", ({ target }) => {
    if (!ancestors[0]?.contains(target as Node)) ancestors = [];
  });
  new MutationObserver(() => {
    if (document.activeElement !== document.body) return;
    const [last, ...rest] = ancestors;
    const heirs = rest.flatMap((ancestor) =>
      [BOARD_STOP, TRAY_STOP, "button"].map((stop) => ancestor.querySelector<HTMLElement>(stop)),
    );
    [last, ...heirs].find((element) => element?.isConnected)?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
