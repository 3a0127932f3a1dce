/** The data that the page and the engine exchange. All of it is immutable. */

export type Shape = "pyramid" | "grid";

export interface Rules {
  /** The colour of the rim, or null if any may lie there. */
  readonly rim: number | null;
  readonly turns: boolean;
  /** Whether a face meets the other half of its picture. The halves are 1 and 2, 3 and 4, and so on. */
  readonly halves: boolean;
}

/** Cells are numbered row by row. A pyramid's `cols` is the length of its last row. */
export interface Board extends Rules {
  readonly shape: Shape;
  readonly rows: number;
  readonly cols: number;
  /** The user's word for each value. The list is empty if the values have their usual spelling. */
  readonly names: readonly string[];
}

/** The values of a piece, clockwise as it lies: north, east, south, west, or left, right, base. */
export type Faces = readonly number[];

export interface Piece {
  readonly faces: Faces;
  /** The cell that the piece lies on, or null if it is in the tray. */
  readonly cell: number | null;
}

export interface Position {
  readonly board: Board;
  readonly pieces: readonly Piece[];
}

/** The part of a game that moves change, and that Undo restores. */
export interface Snapshot {
  readonly position: Position;
  /** Indices of placed pieces that no move may disturb. */
  readonly locked: readonly number[];
}

/** What a link, a saved file and the browser's storage hold. */
export interface Game extends Snapshot {
  readonly name: string;
}

export function pyramid(rows: number): Board {
  return {
    shape: "pyramid",
    rows,
    cols: 2 * rows - 1,
    rim: null,
    turns: true,
    halves: false,
    names: [],
  };
}

export function grid(rows: number, cols: number): Board {
  return { shape: "grid", rows, cols, rim: 0, turns: true, halves: false, names: [] };
}

export function placedPieces({ pieces }: Position): number[] {
  return pieces.flatMap(({ cell }, piece) => (cell === null ? [] : [piece]));
}

/** The piece on each cell that has one. */
export function piecesByCell({ pieces }: Position): Map<number, number> {
  return new Map(pieces.flatMap(({ cell }, piece) => (cell === null ? [] : [[cell, piece]])));
}

/** The placed pieces of a partly filled board are its clues, so they start locked. */
export function newGame(name: string, position: Position): Game {
  const placed = placedPieces(position);
  return { name, position, locked: placed.length < position.pieces.length ? placed : [] };
}
