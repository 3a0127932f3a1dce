/** Opening a file, pasted text or a link. The board only changes once a game has been read whole. */

import { signal } from "@preact/signals";
import { isAbort, run } from "../engine/client";
import type { Entry, Listing, ReadOptions } from "../engine/protocol";
import { keepOnly } from "../model/moves";
import { type Game, newGame } from "../model/position";
import { recordOfFile, recordOfLink } from "../model/record";
import { words } from "../text";
import { dialog } from "./dialog";
import { problemText } from "./exporting";
import { openGame } from "./history";
import { describeError, reportFailure, warn } from "./notices";
import { restore } from "./saved-games";

export interface Source {
  readonly name: string;
  readonly text: string;
  /** Whether the text is in the Open dialog's field, where the player can change it. */
  readonly isDraft: boolean;
}

export type Reading =
  | { readonly kind: "busy" }
  | { readonly kind: "failed"; readonly cause: string }
  | { readonly kind: "listed"; readonly source: Source; readonly listing: Listing };

export const PAGE_SIZE = 20;
const MAX_MEBIBYTES = 32;
/** A longer text would make the field slow. */
const MAX_DRAFT_LENGTH = 100_000;

const NO_OPTIONS: ReadOptions = {
  sides: "",
  rim: "",
  size: "",
  noTurns: false,
  base: 0,
  letterCase: "",
  matching: "",
  pieces: null,
};

export const readOptions = signal(NO_OPTIONS);
export const reading = signal<Reading | null>(null);
/** The Read button takes this text: whatever was typed, pasted, chosen or dropped last. */
export const source = signal<Source | null>(null);
let control = new AbortController();

/** Takes the text of the Open dialog's field. What was said about the former text is removed. */
export function setDraft(text: string): void {
  control.abort();
  reading.value = null;
  source.value = text ? { name: words.value.pasted, text, isDraft: true } : null;
}

export function importPasted(text: string): void {
  source.value = { name: words.value.pasted, text, isDraft: text.length <= MAX_DRAFT_LENGTH };
  void readSource();
}

export function importFile(file: File): void {
  setDraft("");
  if (file.size > MAX_MEBIBYTES << 20) {
    fail(words.value.fileTooLarge(MAX_MEBIBYTES));
    return;
  }
  // Unlike `File.text`, a FileReader honours a UTF-16 byte order mark.
  const reader = new FileReader();
  reader.onload = () => {
    source.value = { name: file.name, text: String(reader.result), isDraft: false };
    void readSource();
  };
  reader.onerror = () => fail(words.value.fileUnreadable);
  restartWork().addEventListener("abort", () => reader.abort());
  reader.readAsText(file);
}

/** Opens a lone problem. A stream is listed from problem `skip` on, and a fault is shown. */
export async function readSource(skip = 0): Promise<void> {
  const [from, work] = [source.value, restartWork()];
  if (!from) return fail(words.value.nothingToRead);
  try {
    const own = ownGame(from.text);
    if (own) return open(from, own);
    // A list stays on screen while its next page is read, so that its buttons keep the focus.
    if (reading.value?.kind !== "listed" || reading.value.source !== from) show({ kind: "busy" });
    const request = { text: from.text, options: readOptions.value, skip, take: PAGE_SIZE };
    const listing = await run("read", request, work);
    const [first] = listing.entries;
    if (listing.total === 1 && first?.kind === "problem") openEntry(from, listing, first);
    else show({ kind: "listed", source: from, listing });
  } catch (error) {
    if (!isAbort(error)) fail(describeError(error));
  }
}

export function openEntry(from: Source, { total, warnings }: Listing, entry: Entry): void {
  if (entry.kind !== "problem") return;
  open(from, newGame(total > 1 ? `${from.name} (${entry.index + 1})` : from.name, entry.position));
  if (total > 1) return;
  const notes = warnings.map(({ line, text }) => words.value.atLine(line, text));
  if (recordOfFile(from.text)) notes.push(words.value.savedFileChanged);
  if (notes.length > 0) warn(notes.join("\n"));
}

/** Forgets the options, which must not apply to the next file, but keeps the source. */
export function endImport(): void {
  control.abort();
  reading.value = null;
  readOptions.value = NO_OPTIONS;
}

/** Opens the game in the page's address, now and whenever the address changes. */
export function followLinks(): void {
  const follow = () => {
    const record = recordOfLink(location.hash);
    if (record === undefined) return;
    // A reload must show the moves made since, not the link again.
    history.replaceState(null, "", location.pathname + location.search);
    try {
      openGame(restore(record));
    } catch (error) {
      reportFailure(error);
    }
  };
  addEventListener("hashchange", follow);
  follow();
}

/** The game of one of our links, or of a file that we saved and whose problem is unchanged. */
function ownGame(text: string): Game | undefined {
  const [linked, saved] = [recordOfLink(text), recordOfFile(text)];
  if (linked !== undefined) return restore(linked);
  if (saved === undefined) return undefined;
  try {
    const game = restore(saved);
    // The first release wrote an unfinished pyramid as a problem with no piece placed.
    const unplaced = game.position.board.shape === "pyramid" ? [keepOnly(game.position, [])] : [];
    const problems = [game.position, ...unplaced].map((each) => withoutComments(problemText(each)));
    return problems.includes(withoutComments(text)) ? game : undefined;
  } catch {
    return undefined;
  }
}

/** The words of a file. The rules line looks like a comment, but is part of the problem. */
function withoutComments(text: string): string {
  const bare = text.replace(/(#|\/\/).*/g, (comment) =>
    /solveur rules/i.test(comment) ? comment : "",
  );
  return bare.trim().replace(/\s+/g, " ");
}

/** The field is emptied for the next puzzle, but Read can still take the text with other options. */
function open(from: Source, game: Game): void {
  source.value = { ...from, isDraft: false };
  openGame(game);
  endImport();
}

function restartWork(): AbortSignal {
  control.abort();
  control = new AbortController();
  return control.signal;
}

function show(next: Reading): void {
  reading.value = next;
  dialog.value = "open";
}

function fail(cause: string): void {
  show({ kind: "failed", cause });
}
