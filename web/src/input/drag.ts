/** Dragging a piece. Until the drop, only the ghost and the target's outline are drawn again. */

import { signal } from "@preact/signals";
import type { Point } from "../model/geometry";
import { isLocked, liftPieces, putPiece } from "../state/play";
import { perGame } from "../state/scoped";
import { isMarkingArea, select } from "../state/selection";
import { focusCell } from "./focus";

/** A press that moves fewer pixels than this is a tap. */
const TAP_PIXELS = 6;
/** A finger that rests this long on a piece drags it, even where a swipe would scroll. */
const HOLD_MS = 350;

/** The piece that is being dragged. `size` is the side of a cell, in pixels. */
export const dragged = perGame<{ readonly piece: number; readonly size: number } | null>(null);
export const dropCell = perGame<number | null>(null);
export const pointer = signal<Point>([0, 0]);

/** Browsers only let a touch be cancelled by a listener that was there before the touch began. */
export function preventScrollingDuringDrags(): void {
  const prevent = (event: TouchEvent) =>
    dragged.value && event.cancelable && event.preventDefault();
  addEventListener("touchmove", prevent, { passive: false });
}

export function pressPiece(press: PointerEvent, piece: number | undefined): void {
  if (piece === undefined || press.button !== 0 || !press.isPrimary) return;
  if (isLocked(piece) || isMarkingArea.value || press.shiftKey) return;
  const listening = new AbortController();
  const listen = (type: `pointer${"move" | "up" | "cancel"}`, act: (event: PointerEvent) => void) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), {
      signal: listening.signal,
    });
  const end = () => {
    listening.abort();
    cancelDrag();
  };

  let hasMoved = false;
  listen("pointermove", (move) => {
    const { clientX: x, clientY: y } = move;
    if (!hasMoved && Math.hypot(x - press.clientX, y - press.clientY) >= TAP_PIXELS) {
      if (isScroll(press, move)) return end();
      hasMoved = true;
      select({ kind: "piece", piece });
      dragged.value = { piece, size: document.querySelector("[data-cell]")?.clientWidth ?? 0 };
    }
    pointer.value = [x, y];
    if (dragged.value) dropCell.value = cellAt(x, y);
  });
  listen("pointerup", ({ clientX, clientY }) => {
    const isDrop = dragged.value !== null;
    end();
    if (hasMoved) swallowClick();
    if (isDrop) drop(piece, cellAt(clientX, clientY));
  });
  listen("pointercancel", end);
}

export function cancelDrag(): void {
  dragged.value = dropCell.value = null;
}

/** Whether a finger is scrolling along the tray, or panning a zoomed board. */
function isScroll(press: PointerEvent, move: PointerEvent): boolean {
  if (press.pointerType === "mouse" || move.timeStamp - press.timeStamp >= HOLD_MS) return false;
  const scroller = (press.target as Element).closest(".pieces, .viewport");
  if (!scroller) return false;
  const scrollsAcross = scroller.scrollWidth > scroller.clientWidth;
  const scrollsDown = scroller.scrollHeight > scroller.clientHeight;
  const isPagePinched = (visualViewport?.scale ?? 1) > 1.01;
  if (scroller.matches(".viewport")) return scrollsAcross || scrollsDown || isPagePinched;
  const isAcross = Math.abs(move.clientX - press.clientX) > Math.abs(move.clientY - press.clientY);
  return isAcross ? scrollsAcross : scrollsDown;
}

function drop(piece: number, cell: number | null): void {
  if (cell === null) {
    liftPieces([piece]);
  } else {
    putPiece(piece, cell);
    // The keys act on the focused piece, which must be the one that was dropped.
    focusCell(cell, { preventScroll: true });
  }
}

function cellAt(x: number, y: number): number | null {
  const cell = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-cell]")?.dataset.cell;
  return cell === undefined ? null : Number(cell);
}

/** A drag that ends where it began is followed by a click, which would turn the piece. */
function swallowClick(): void {
  const swallow = (event: Event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
