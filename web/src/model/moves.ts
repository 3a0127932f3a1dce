/** What a player can do to a position. Colours never forbid a move. */

import { type Faces, type Piece, type Position, placedPieces } from "./position";

export interface Move {
  readonly piece: number;
  readonly cell: number;
  readonly faces: Faces;
}

export function change(
  position: Position,
  indices: readonly number[],
  update: (piece: Piece) => Partial<Piece>,
): Position {
  const chosen = new Set(indices);
  const pieces = position.pieces.map((piece, index) =>
    chosen.has(index) ? { ...piece, ...update(piece) } : piece,
  );
  return { ...position, pieces };
}

export function lift(position: Position, pieces: readonly number[]): Position {
  return change(position, pieces, () => ({ cell: null }));
}

/** Lifts every piece but these. */
export function keepOnly(position: Position, kept: readonly number[]): Position {
  return lift(
    position,
    placedPieces(position).filter((piece) => !kept.includes(piece)),
  );
}

/** The faces after so many clockwise turns by one side. */
export function turned(faces: Faces, turns: number): Faces {
  return [...faces.slice(faces.length - turns), ...faces.slice(0, faces.length - turns)];
}

export function areEqual(one: Faces, other: Faces): boolean {
  return String(one) === String(other);
}

/** Turns a piece clockwise by one side. */
export function turn(position: Position, piece: number): Position {
  return change(position, [piece], ({ faces }) => ({ faces: turned(faces, 1) }));
}

/** Makes a move. Whatever lay on the cell goes where the piece came from. */
export function put(position: Position, { piece, cell, faces }: Move): Position {
  const origin = position.pieces[piece]?.cell ?? null;
  const occupant = position.pieces.findIndex((other) => other.cell === cell);
  const vacated = change(position, [occupant], () => ({ cell: origin }));
  return change(vacated, [piece], () => ({ cell, faces }));
}
