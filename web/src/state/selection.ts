/** What the player has chosen, and what the engine says about the position and that choice. */

import { computed } from "@preact/signals";
import { ask } from "../engine/client";
import { rectangle } from "../model/geometry";
import { lift, type Move } from "../model/moves";
import { piecesByCell, placedPieces } from "../model/position";
import { board, position, snapshot } from "./history";
import { perGame } from "./scoped";

export type Selection =
  /** A piece that was just turned on its cell is not swapped with the next piece that is tapped. */
  | { readonly kind: "piece"; readonly piece: number; readonly wasTurned?: boolean }
  /** An empty cell. */
  | { readonly kind: "cell"; readonly cell: number }
  | { readonly kind: "area"; readonly from: number; readonly to: number };

const chosen = perGame<Selection | null>(null);

/** While true, taps mark the corners of an area. */
export const isMarkingArea = perGame(false);

export const occupants = computed(() => piecesByCell(position.value));
export const placedCount = computed(() => placedPieces(position.value).length);
export const lockedPieces = computed(() => new Set(snapshot.value.locked));
export const inspection = computed(() => ask("inspect", { position: position.value }));
export const isFull = computed(() => placedCount.value === position.value.pieces.length);
export const isSolved = computed(() => isFull.value && inspection.value.conflicts.length === 0);

/** The choice of an empty cell ends when the cell is filled. */
export const selection = computed<Selection | null>(() => {
  const current = chosen.value;
  return current?.kind === "cell" && occupants.value.has(current.cell) ? null : current;
});

export const selectedCells = computed<readonly number[]>(() => {
  const current = selection.value;
  if (current?.kind === "area") return rectangle(board.value, current.from, current.to);
  const cell = current?.kind === "cell" ? current.cell : cellOf(selectedPiece.value);
  return cell === null ? [] : [cell];
});

export const selectedPiece = computed(() =>
  selection.value?.kind === "piece" ? selection.value.piece : undefined,
);

export const selectedPieces = computed<readonly number[]>(() =>
  selectedPiece.value === undefined
    ? selectedCells.value.flatMap((cell) => occupants.value.get(cell) ?? [])
    : [selectedPiece.value],
);

/** The moves that are offered for the chosen piece, or for the chosen cell. */
export const fittingMoves = computed<readonly Move[]>(() => {
  const current = selection.value;
  if (current?.kind === "cell")
    return ask("fits", { position: position.value, cell: current.cell });
  if (current?.kind !== "piece" || lockedPieces.value.has(current.piece)) return [];
  const { piece } = current;
  const moves = ask("fits", { position: lift(position.value, [piece]), piece });
  return moves.filter(({ cell }) => cell !== cellOf(piece));
});

export const fittingCells = computed(
  () =>
    new Set(selection.value?.kind === "piece" ? fittingMoves.value.map(({ cell }) => cell) : []),
);

/** The pieces that fit the chosen cell, or null if no cell is chosen. */
export const fittingPieces = computed(() =>
  selection.value?.kind === "cell" ? new Set(fittingMoves.value.map(({ piece }) => piece)) : null,
);

export function select(next: Selection | null): void {
  chosen.value = next;
}

export function selectAt(cell: number): void {
  const piece = occupants.value.get(cell);
  select(piece === undefined ? { kind: "cell", cell } : { kind: "piece", piece });
}

export function deselect(): void {
  select(null);
  isMarkingArea.value = false;
}

export function cellOf(piece: number | undefined): number | null {
  return position.value.pieces[piece ?? -1]?.cell ?? null;
}
