/** How values are spelled and painted. The engine decides, so the page agrees with `solveur show`. */

import type { Board } from "../model/position";
import { ask } from "./client";
import type { Colour } from "./protocol";

const known = new WeakMap<Board, Map<number, Colour>>();

export function colourOf(board: Board, value: number): Colour {
  const colours = known.get(board) ?? new Map<number, Colour>();
  const colour = colours.get(value) ?? ask("colour", { board, value });
  known.set(board, colours.set(value, colour));
  return colour;
}

/** The value that the player has typed, if the board has such a label. */
export function valueLabelled(board: Board, label: string): number | undefined {
  return ask("value", { board, label: label.trim() }) ?? undefined;
}
