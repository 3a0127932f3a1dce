/**
 * A game as one line of text, for links, saved files and the browser's storage:
 * `game=1&name=Mine&pieces=0.7.0.0-0L_0.0.0.7&shape=grid&size=1x2&rim=0&turns=yes`.
 * A piece is its faces, then its cell if it is placed, then `L` if it is locked.
 *
 * Version 2 adds `names=0+fox/head+fox/tail` and `match=equal|halves`, and lets a pyramid have a
 * rim. A game that needs none of these is written in version 1, so that older pages open it too.
 */

import type { Board, Game } from "./position";

const LATEST_VERSION = 2;
export const MAX_NAME = 120;
const PIECE = /^(\d+(?:\.\d+){2,3})(?:-(\d+)(L)?)?$/;

export class UnreadableRecord extends Error {
  constructor(readonly fault: "newer" | "damaged") {
    super(fault);
  }
}

export function encode({ name, position: { board, pieces }, locked }: Game): string {
  const words = pieces.map(({ faces, cell }, piece) => {
    const place = cell === null ? "" : `-${cell}${locked.includes(piece) ? "L" : ""}`;
    return faces.join(".") + place;
  });
  const isFramedPyramid = board.shape === "pyramid" && board.rim !== null;
  const needsVersion2 = board.halves || board.names.length > 0 || isFramedPyramid;
  // A field that is required comes last, so that a link cut short is always noticed.
  return new URLSearchParams({
    game: needsVersion2 ? "2" : "1",
    name: name.slice(0, MAX_NAME),
    pieces: words.join("_"),
    ...(needsVersion2 && {
      names: board.names.join(" "),
      match: board.halves ? "halves" : "equal",
    }),
    shape: board.shape,
    size: `${board.rows}x${board.cols}`,
    rim: String(board.rim ?? "free"),
    turns: board.turns ? "yes" : "no",
  }).toString();
}

/** Checks the grammar only: the engine says whether the position makes sense. */
export function decode(record: string): Game {
  const fields = new URLSearchParams(record);
  const field = (key: string, grammar: RegExp) => parse(fields.get(key) ?? "", grammar);
  const version = Number(field("game", /^[1-9]\d*$/)[0]);
  if (version > LATEST_VERSION) throw new UnreadableRecord("newer");

  const [, rows, cols] = field("size", /^(\d+)x(\d+)$/);
  const [rim] = field("rim", /^(free|\d+)$/);
  const board: Board = {
    shape: field("shape", /^(grid|pyramid)$/)[0] === "grid" ? "grid" : "pyramid",
    rows: Number(rows),
    cols: Number(cols),
    rim: rim === "free" ? null : Number(rim),
    turns: field("turns", /^(yes|no)$/)[0] === "yes",
    halves: version > 1 && field("match", /^(equal|halves)$/)[0] === "halves",
    names: (version > 1 && fields.get("names")?.match(/[^ ]+/g)) || [],
  };
  const words = (fields.get("pieces") ?? "").split("_").map((word) => parse(word, PIECE));
  const pieces = words.map(([, faces = "", cell]) => ({
    faces: faces.split(".").map(Number),
    cell: cell === undefined ? null : Number(cell),
  }));
  return {
    name: (fields.get("name") ?? "").slice(0, MAX_NAME),
    position: { board, pieces },
    locked: words.flatMap(([, , , lock], piece) => (lock ? [piece] : [])),
  };
}

/** The record of a link, wherever the link stands in a message, but not in a file's comment. */
export function recordOfLink(text: string): string | undefined {
  const start = text.search(/#game=\d+&/);
  const before = text.slice(text.lastIndexOf("\n", start) + 1, start);
  return start < 0 || /^\s*#/.test(before) ? undefined : recordAt(text, start + 1);
}

/** The record in the comment that ends a saved file. */
export function recordOfFile(text: string): string | undefined {
  const start = text.search(/# game=\d+&/);
  return start < 0 ? undefined : recordAt(text, start + 2);
}

/** A record ends with its `turns` field, so the punctuation of a sentence is left out. */
function recordAt(text: string, start: number): string {
  return /^\S*?&turns=(yes|no)|^\S*/.exec(text.slice(start))?.[0] ?? "";
}

function parse(text: string, grammar: RegExp): RegExpExecArray {
  const match = grammar.exec(text);
  if (!match) throw new UnreadableRecord("damaged");
  return match;
}
