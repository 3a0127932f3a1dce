/** The keys. Arrows move within the board or the tray, and letters are commands. */

import { type Point, step } from "../model/geometry";
import { dialog } from "../state/dialog";
import { board } from "../state/history";
import { closeJob, currentJob } from "../state/jobs/job";
import { hint } from "../state/jobs/solve";
import {
  editColours,
  extendArea,
  liftPieces,
  redo,
  tapCell,
  tapTrayPiece,
  toggleLock,
  turnPiece,
  undo,
} from "../state/play";
import { deselect, selectAt, selectedPiece, selectedPieces, selection } from "../state/selection";
import { cancelDrag, dragged } from "./drag";
import { focusCell, pieceInFocus, switchBetweenBoardAndTray } from "./focus";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const isActivation = ({ key }: KeyboardEvent) => key === "Enter" || key === " ";

export function onCellKey(event: KeyboardEvent, cell: number): void {
  const arrow = ARROWS[event.key];
  if (arrow) {
    const next = step(board.value, cell, arrow);
    if (event.shiftKey) {
      if (selection.value?.kind !== "area") selectAt(cell);
      extendArea(next);
    }
    focusCell(next);
  } else if (isActivation(event)) {
    tapCell(cell);
  } else {
    return;
  }
  event.preventDefault();
}

export function onTrayKey(event: KeyboardEvent, piece: number): void {
  const arrow = ARROWS[event.key];
  if (arrow) {
    const items = [...document.querySelectorAll<HTMLElement>("[data-piece]")];
    const perRow = items.filter(({ offsetTop }) => offsetTop === items[0]?.offsetTop).length;
    const index = items.findIndex((item) => item.dataset.piece === String(piece));
    items[index + arrow[0] + arrow[1] * perRow]?.focus();
  } else if (isActivation(event)) {
    // A piece that is placed leaves the tray, and would take the focus with it.
    if (selection.value?.kind === "cell") focusCell(selection.value.cell);
    tapTrayPiece(piece);
  } else {
    return;
  }
  event.preventDefault();
}

export function onPageKey(event: KeyboardEvent): void {
  const isTyping =
    event.target instanceof HTMLSelectElement &&
    !(event.ctrlKey || event.metaKey || event.key === "Escape");
  if (dialog.value || event.altKey || isTyping) return;
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
}

function commandFor({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const withControl: Record<string, () => void> = { z: shiftKey ? redo : undo, y: redo };
  return (ctrlKey || metaKey ? withControl : COMMANDS)[key.toLowerCase()];
}

const COMMANDS: Record<string, () => void> = {
  r: () => turnPiece(targetPiece()),
  c: () => editColours(targetPiece()),
  l: () => toggleLock(targetPieces()),
  delete: () => liftPieces(targetPieces()),
  backspace: () => liftPieces(targetPieces()),
  h: hint,
  t: switchBetweenBoardAndTray,
  escape: () => {
    const job = currentJob.value;
    if (dragged.value) cancelDrag();
    else if (job?.running.value) job.stop();
    else if (selection.value) deselect();
    else closeJob();
  },
};

/** A key acts on the piece in focus. If the focus is on no piece, it acts on the chosen one. */
function targetPiece(): number | undefined {
  return pieceInFocus() ?? selectedPiece.value;
}

/** The pieces of the chosen area, unless the focus has moved to a piece outside it. */
function targetPieces(): readonly number[] {
  const piece = pieceInFocus();
  return piece === undefined || selectedPieces.value.includes(piece)
    ? selectedPieces.value
    : [piece];
}
