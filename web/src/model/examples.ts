/** The puzzles that New offers. */

import type { Recipe } from "../engine/protocol";
import { type Board, grid, pyramid } from "./position";

function planted(board: Board, values: number, more: Partial<Recipe> = {}): Recipe {
  return { board, kind: "solvable", values, frameColours: 0, clues: 0, seed: "1", ...more };
}

/** No example needs a proof, so each is generated at once. */
export const EXAMPLES = {
  starter: planted(grid(4, 4), 5, { clues: 3 }),
  smallPyramid: planted(pyramid(3), 7),
  tetravex: planted({ ...grid(3, 3), rim: null, turns: false }, 9),
  headsAndTails: planted({ ...grid(3, 3), rim: null, halves: true }, 4),
  largePyramid: planted(pyramid(5), 10),
  framed: planted(grid(6, 6), 6, { frameColours: 3, clues: 2 }),
  eternity: planted(grid(16, 16), 17, { frameColours: 5, clues: 1 }),
} satisfies Record<string, Recipe>;

export type Example = keyof typeof EXAMPLES;
