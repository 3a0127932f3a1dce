/** The JSON that the engine takes and gives. web/engine/src/protocol.rs declares the same types. */

import type { Move } from "../model/moves";
import type { Board, Position } from "../model/position";

export const LANGUAGES = ["en", "fr"] as const;
export type Language = (typeof LANGUAGES)[number];

export const KINDS = ["solvable", "unique", "unsolvable", "mirror", "random"] as const;
export type Kind = (typeof KINDS)[number];

export const METHODS = ["beam", "anneal", "genetic"] as const;
export type Method = (typeof METHODS)[number];

export interface Recipe {
  readonly board: Board;
  readonly kind: Kind;
  readonly values: number;
  readonly frameColours: number;
  readonly clues: number;
  /** The seed in decimal, since 64 bits do not fit a JavaScript number. */
  readonly seed: string;
}

/** The command line's options of the same names. An empty one is not given. */
export interface ReadOptions {
  readonly sides: string;
  readonly rim: string;
  readonly size: string;
  readonly noTurns: boolean;
  readonly base: number;
  readonly letterCase: "" | "same" | "distinct";
  readonly matching: "" | "equal" | "halves";
  readonly pieces: Position | null;
}

export interface SvgOptions {
  readonly caption: boolean;
  readonly labels: boolean;
}

export interface Note {
  readonly line: number;
  readonly text: string;
}

/** A problem of a stream, numbered from 0. */
export type Entry = { readonly index: number; readonly line: number } & (
  | { readonly kind: "problem"; readonly position: Position }
  | { readonly kind: "tooLarge"; readonly cells: number }
  | { readonly kind: "malformed"; readonly cause: string }
);

/** One page of a stream. */
export interface Listing {
  readonly total: number;
  readonly entries: readonly Entry[];
  readonly warnings: readonly Note[];
}

export interface Inspection {
  /** For each conflict, the cell and side of its two faces. A conflict on the rim has one face twice. */
  readonly conflicts: readonly (readonly [Face, Face])[];
  readonly matched: number;
  readonly edges: number;
  /** The empty cells that no piece of the tray fits. */
  readonly deadCells: readonly number[];
}

export type Face = readonly [cell: number, side: number];

export type Outcome =
  | { readonly kind: "solved"; readonly solution: Position }
  /** The reason is the one that `--explain` prints. */
  | { readonly kind: "impossible"; readonly reason: Record<Language, string> }
  | { readonly kind: "unknown" };

export interface Colour {
  /** The value as files spell it. Labels alone tell any two values apart. */
  readonly label: string;
  /** The CSS colours of a face and of the text on it. */
  readonly fill: string;
  readonly ink: string;
}

export interface Tally {
  /** The count in decimal, which may be too large for a JavaScript number. */
  readonly solutions: string;
  readonly isExact: boolean;
}

export interface Effort {
  readonly method: Method;
  readonly seconds: number;
  readonly seed: number;
}

/** Why no full board has a right rim: a placed piece shows another colour there, or too few fit. */
export type NoRim =
  { readonly kind: "placed"; readonly cell: number } | { readonly kind: "shortage" };

export interface Best {
  readonly position: Position;
  readonly matched: number;
  readonly seconds: number;
}

/** What a long request tells the page before its reply. */
export type Report =
  | { readonly kind: "progress"; readonly nodes: number }
  | { readonly kind: "counted"; readonly solutions: string }
  | { readonly kind: "solution"; readonly solution: Position }
  | ({ readonly kind: "best" } & Best);

type Call<Request, Reply> = { request: Request; reply: Reply };
type At<More = unknown> = { readonly position: Position } & More;

export interface Calls {
  inspect: Call<At, Inspection>;
  /** The moves from the tray that are offered. `piece` and `cell` narrow the list. */
  fits: Call<At<{ piece?: number; cell?: number }>, Move[]>;
  /** The position completed as in `solution`, if the verifier finds that they agree. */
  complete: Call<At<{ solution: Position }>, Position | null>;
  hint: Call<At<{ solution: Position; cell?: number }>, Move | null>;
  colour: Call<{ board: Board; value: number }, Colour>;
  value: Call<{ board: Board; label: string }, number | null>;
  write: Call<At<{ format: "text" | "bucas" | { svg: SvgOptions } }>, string>;
  read: Call<{ text: string; options: ReadOptions; skip: number; take: number }, Listing>;
  generate: Call<Recipe, Position>;
  solve: Call<At<{ seconds?: number }>, Outcome>;
  list: Call<At<{ upToRotation: boolean; limit: number }>, Tally>;
  count: Call<At<{ upToRotation: boolean }>, Tally>;
  /** Each better board is a report. */
  optimise: Call<At<{ effort: Effort }>, NoRim | null>;
}

export type Name = keyof Calls;
export type Request<N extends Name> = Calls[N]["request"];
export type Reply<N extends Name> = Calls[N]["reply"];

/** Why a request fails. web/engine/src/error.rs explains each kind. */
export type Fault =
  | { readonly kind: "worded" | "internal"; readonly text: string }
  | { readonly kind: "damaged" }
  | { readonly kind: "tooLarge"; readonly cells: number }
  | { readonly kind: "tooLong" | "tooManyColours"; readonly most: number }
  | { readonly kind: "badOption"; readonly option: "seed" | "sides" | "rim" | "size" };

export class EngineError extends Error {
  constructor(readonly fault: Fault) {
    super(JSON.stringify(fault));
  }
}

/** Any number of reports, then a reply or an error. */
export type Message = { report: Report } | { reply: unknown } | { error: Fault };

/** More pieces than this cannot be drawn or played. The engine refuses them. */
export const MAX_CELLS = 1024;
