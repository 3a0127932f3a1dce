/**
 * The player's commands. Mouse, touch and keyboard all end here. A command that changes pieces is
 * given those pieces, and never looks them up in the selection.
 */

import { ask } from "../engine/client";
import { looseOutline, spotOf } from "../model/geometry";
import * as moves from "../model/moves";
import type { Faces, Position, Rules } from "../model/position";
import { words } from "../text";
import { cellName } from "../text/describe";
import { dialog, type EditedPiece } from "./dialog";
import { board, commit, play, position, snapshot, stepBack, stepForward } from "./history";
import { announce, inform } from "./notices";
import {
  cellOf,
  deselect,
  inspection,
  isMarkingArea,
  lockedPieces,
  occupants,
  placedCount,
  select,
  selectAt,
  selectedCells,
  selectedPiece,
  selection,
} from "./selection";

export function isLocked(piece: number | undefined): boolean {
  return piece !== undefined && lockedPieces.value.has(piece);
}

export function tapCell(cell: number): void {
  const [held, occupant] = [selectedPiece.value, occupants.value.get(cell)];
  const wasTurned = selection.value?.kind === "piece" && selection.value.wasTurned;
  const maySwap = !wasTurned && !isLocked(occupant);
  if (isMarkingArea.value) {
    isMarkingArea.value = selectedCells.value.length === 0;
    extendArea(cell);
  } else if (held !== undefined && held === occupant) {
    tapAgain(held);
  } else if (held !== undefined && !isLocked(held) && (occupant === undefined || maySwap)) {
    putPiece(held, cell);
  } else if (selection.value?.kind === "cell" && selection.value.cell === cell) {
    deselect();
  } else {
    selectAt(cell);
  }
}

export function tapTrayPiece(piece: number): void {
  isMarkingArea.value = false;
  if (selection.value?.kind === "cell") putPiece(piece, selection.value.cell);
  else if (selectedPiece.value === piece) tapAgain(piece);
  else select({ kind: "piece", piece });
}

/** Moves the far corner of the area. If there is none yet, it starts at the chosen cell. */
export function extendArea(to: number): void {
  const from = selection.value?.kind === "area" ? selection.value.from : selectedCells.value[0];
  select({ kind: "area", from: from ?? to, to });
}

export function toggleMarkingArea(): void {
  const wasMarking = isMarkingArea.value;
  deselect();
  isMarkingArea.value = !wasMarking;
}

/** Places, moves or swaps. Each piece that lands on a cell is turned if it only fits so. */
export function putPiece(piece: number, cell: number): void {
  const [occupant, origin] = [occupants.value.get(cell), cellOf(piece)];
  if (occupant === piece || refusesLocked(piece) || refusesLocked(occupant)) return;

  const cleared = moves.lift(position.value, [piece, occupant ?? piece]);
  const landings = waysToLay(cleared, piece, cell);
  let next = landings[0] ?? layUnturned(cleared, piece, cell);
  if (occupant !== undefined && origin !== null) {
    // The two cells may touch, so the turn of the first piece can decide whether the second fits.
    const swaps = [...landings, next].flatMap((half) => waysToLay(half, occupant, origin));
    next = swaps[0] ?? layUnturned(next, occupant, origin);
  }
  deselect();
  if (play(next)) announcePlacement(piece, cell);
}

export function announcePlacement(piece: number, cell: number): void {
  const isInConflict = inspection.value.conflicts.flat().some(([other]) => other === cell);
  announce(words.value.placed(piece + 1, cellName(board.value, cell), !isInConflict));
}

export function turnPiece(piece: number | undefined): void {
  if (piece === undefined || refusesLocked(piece)) return;
  if (!board.value.turns) {
    inform(words.value.turnsForbidden);
  } else if (play(moves.turn(position.value, piece))) {
    if (piece === selectedPiece.value)
      select({ kind: "piece", piece, wasTurned: cellOf(piece) !== null });
    announce(words.value.turned(piece + 1));
  }
}

export function liftPieces(pieces: readonly number[]): void {
  const placed = pieces.filter((piece) => cellOf(piece) !== null);
  const free = placed.filter((piece) => !isLocked(piece));
  if (placed.length === 0 || (free.length === 0 && refusesLocked(placed[0]))) return;
  deselect();
  if (play(moves.lift(position.value, free))) announce(words.value.lifted(free.length));
}

export function liftAll(): void {
  liftPieces([...occupants.value.values()]);
}

/** Unlocks the pieces if all are locked, and locks them otherwise. */
export function toggleLock(pieces: readonly number[]): void {
  const placed = pieces.filter((piece) => cellOf(piece) !== null);
  if (placed.length === 0) return;
  const unlocks = placed.every(isLocked);
  const others = snapshot.value.locked.filter((piece) => !placed.includes(piece));
  const locked = unlocks ? others : [...others, ...placed];
  if (commit({ locked })) announce(words.value.lockChanged(placed.length, !unlocks));
}

export function editColours(piece: number | undefined): void {
  if (piece === undefined || refusesLocked(piece)) return;
  const cell = cellOf(piece);
  const outline =
    cell === null ? looseOutline(board.value.shape) : spotOf(board.value, cell).outline;
  dialog.value = { piece, faces: facesOf(piece), outline };
}

/**
 * Gives new colours to the piece of a Colours dialog. The solver or another tab may have turned the
 * piece since the dialog opened, and the new colours turn with it.
 */
export function recolour({ piece, faces: before }: EditedPiece, after: Faces): void {
  if (isLocked(piece)) throw new Error(words.value.pieceIsLocked);
  const turns = before.findIndex((_, turns) =>
    moves.areEqual(moves.turned(before, turns), facesOf(piece)),
  );
  if (turns < 0) throw new Error(words.value.changedElsewhere);
  playChecked(moves.change(position.value, [piece], () => ({ faces: moves.turned(after, turns) })));
}

export function changeRules(rules: Rules): void {
  playChecked({ ...position.value, board: { ...board.value, ...rules } });
}

export function undo(): void {
  if (stepBack()) announce(words.value.undone(placedCount.value));
}

export function redo(): void {
  if (stepForward()) announce(words.value.redone(placedCount.value));
}

/** The positions in which a piece of the tray fits a cell. Its present turn comes first. */
function waysToLay(from: Position, piece: number, cell: number): Position[] {
  return ask("fits", { position: from, piece, cell }).map((move) => moves.put(from, move));
}

function layUnturned(from: Position, piece: number, cell: number): Position {
  return moves.change(from, [piece], () => ({ cell }));
}

function facesOf(piece: number): Faces {
  return position.value.pieces[piece]?.faces ?? [];
}

/** Throws, and changes nothing, if the position is past one of the engine's limits. */
function playChecked(next: Position): void {
  ask("inspect", { position: next });
  if (!play(next)) throw new Error(words.value.changedElsewhere);
}

function tapAgain(piece: number): void {
  if (board.value.turns && !isLocked(piece)) turnPiece(piece);
  else deselect();
}

function refusesLocked(piece: number | undefined): boolean {
  if (isLocked(piece)) inform(words.value.pieceIsLocked);
  return isLocked(piece);
}
