/** From a file, pasted text or a link to a game. The board only changes once one is read whole. */

import { batch, signal } from "@preact/signals";
import { isAbort, run } from "../engine/client";
import type { Entry, Listing, ReadOptions } from "../engine/protocol";
import { type Game, newGame } from "../model/position";
import { findRecord } from "../model/record";
import { words } from "../text";
import { closeDialog, dialog } from "./dialog";
import { fileText } from "./exporting";
import { openGame } from "./history";
import { describeError, notice, reportFailure, warn } from "./notices";
import { restore } from "./saved-games";

export interface Source {
  readonly name: string;
  readonly text: string;
}

export type Reading =
  | { readonly kind: "busy" }
  | { readonly kind: "failed"; readonly cause: string }
  | { readonly kind: "listed"; readonly source: Source; readonly listing: Listing };

export const PAGE_SIZE = 20;
const MAX_MEBIBYTES = 32;

const NO_OPTIONS: ReadOptions = {
  sides: "",
  rim: "",
  size: "",
  noTurns: false,
  base: 0,
  letterCase: "",
  pieces: null,
};

export const readOptions = signal(NO_OPTIONS);
export const reading = signal<Reading | null>(null);
/** Kept so that it can be read again with other options. */
export const lastSource = signal<Source | null>(null);
let control = new AbortController();

export function importFile(file: File): void {
  if (file.size > MAX_MEBIBYTES << 20) {
    fail(words.value.fileTooLarge(MAX_MEBIBYTES));
    return;
  }
  // Unlike `File.text`, this honours a UTF-16 byte order mark.
  const reader = new FileReader();
  reader.onload = () => void importText({ name: file.name, text: String(reader.result) });
  reader.onerror = () => fail(describeError(reader.error));
  reader.readAsText(file);
}

/** Opens a lone problem. A stream, or a fault, is shown in the Open dialog. */
export async function importText(source: Source, skip = 0): Promise<void> {
  control.abort();
  control = new AbortController();
  lastSource.value = source;
  try {
    const own = ownGame(source.text);
    if (own) return open(own);
    show({ kind: "busy" });
    const request = { text: source.text, options: readOptions.value, skip, take: PAGE_SIZE };
    const listing = await run("read", request, control.signal);
    const [first] = listing.entries;
    if (listing.total === 1 && first?.kind === "problem") openEntry(source, listing, first);
    else show({ kind: "listed", source, listing });
  } catch (error) {
    if (!isAbort(error)) fail(describeError(error));
  }
}

export function openEntry({ name }: Source, { total, warnings }: Listing, entry: Entry): void {
  if (entry.kind !== "problem") return;
  open(newGame(total > 1 ? `${name} (${entry.index + 1})` : name, entry.position));
  const notes = total > 1 ? [] : warnings.map(({ line, text }) => words.value.atLine(line, text));
  if (notes.length > 0) warn(notes.join("\n"));
}

/** Options given for one file must not twist the next. */
export function endImport(): void {
  control.abort();
  reading.value = lastSource.value = null;
  readOptions.value = NO_OPTIONS;
}

/** Opens the game in the page's address, now and whenever it changes. */
export function followLinks(): void {
  const follow = () => {
    const record = findRecord(location.hash);
    if (record === undefined) return;
    // A reload must show the moves made since, not the link again.
    history.replaceState(null, "", location.pathname + location.search);
    try {
      open(restore(record));
    } catch (error) {
      reportFailure(error);
    }
  };
  addEventListener("hashchange", follow);
  follow();
}

/** The game of one of our links, or of a file that we saved and nobody has edited since. */
function ownGame(text: string): Game | undefined {
  const record = findRecord(text);
  if (record === undefined) return undefined;
  if (!/[\r\n]/.test(text.trim())) return restore(record);
  const squeezed = (file: string) => file.trim().replace(/\s+/g, " ");
  try {
    const game = restore(record);
    return squeezed(fileText(game)) === squeezed(text) ? game : undefined;
  } catch {
    return undefined;
  }
}

function open(game: Game): void {
  batch(() => {
    notice.value = null;
    closeDialog();
    openGame(game);
  });
}

function show(next: Reading): void {
  reading.value = next;
  dialog.value = "open";
}

function fail(cause: string): void {
  show({ kind: "failed", cause });
}
