/** Boards, cells and pieces in words. Cells count from 0 and pieces from 1, as in `solveur`. */

import { colourOf } from "../engine/colours";
import type { Example } from "../model/examples";
import { type Outline, SIDES, spotOf } from "../model/geometry";
import type { Board, Faces } from "../model/position";
import { TRANSLATIONS, words } from ".";

export function cellName(board: Board, cell: number): string {
  const { row, col } = spotOf(board, cell);
  return `(${row},${col})`;
}

/** The name of a game. The name of an example, in any language, is given in the chosen one. */
export function titleOf(name: string): string {
  const names = Object.values(TRANSLATIONS).flatMap(({ examples }) => Object.entries(examples));
  const example = names.find(([, other]) => other === name)?.[0] as Example | undefined;
  return example ? words.value.examples[example] : name;
}

/** The size of a board, and the rules that are not the usual ones for its kind. */
export function boardName(board: Board): string {
  const [w, { shape, rows, cols, rim, turns, halves }] = [words.value, board];
  const usualRim = shape === "grid" && !halves ? 0 : null;
  const parts = [
    shape === "grid" ? w.gridOf(rows, cols) : w.pyramidOf(rows),
    halves && w.halves,
    rim !== usualRim && (rim === null ? w.freeRim : w.rimOf(colourOf(board, rim).label)),
    !turns && w.noTurns,
  ];
  return parts.filter(Boolean).join(", ");
}

/** What the player must do on this board. */
export function goalOf(board: Board): string {
  const w = words.value;
  const rim = board.rim === null ? w.goalFreeRim : w.goalRim(colourOf(board, board.rim).label);
  return `${board.halves ? w.goalHalves : w.goalEqual} ${rim}`;
}

/** Which labels the player may type for a colour of this board. */
export function labelRule({ names, halves, shape }: Board): string {
  const w = words.value;
  return names.length > 0
    ? w.colourNames(names.filter((name) => !name.startsWith("mate(")).join(", "))
    : w.colourRange[halves ? "halves" : shape];
}

export function pieceName(board: Board, piece: number, faces: Faces, outline: Outline): string {
  const sides = SIDES[outline].map(
    (side, index) => `${words.value.sides[side]} ${colourOf(board, faces[index] ?? 0).label}`,
  );
  return `${words.value.piece(piece + 1)}: ${sides.join(", ")}`;
}
