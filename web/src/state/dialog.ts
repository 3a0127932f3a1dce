/** The dialog that is open. Opening another game closes it, so it never acts on the wrong game. */

import type { Outline } from "../model/geometry";
import type { Faces } from "../model/position";
import { perGame } from "./scoped";

/** A piece as it lay when its Colours dialog opened. */
export interface EditedPiece {
  readonly piece: number;
  readonly faces: Faces;
  readonly outline: Outline;
}

export type DialogName = "new" | "open" | "share" | "rules" | "help";

export const dialog = perGame<DialogName | EditedPiece | null>(null);

export function closeDialog(): void {
  dialog.value = null;
}
