/**
 * The game on screen, with its own history. Every change is saved as it is made.
 *
 * A history holds only what this tab did to this game. When another tab plays the game, the history
 * is emptied, so that an old snapshot never replaces newer moves.
 */

import { computed, signal } from "@preact/signals";
import { ask } from "../engine/client";
import { EXAMPLES } from "../model/examples";
import { type Board, type Game, newGame, type Position, type Snapshot } from "../model/position";
import { words } from "../text";
import { tabStore } from "./browser-store";
import { differsFromStored, freshId, load, type SavedGame, save, savedIds } from "./saved-games";
import { isSameSnapshot, keepSteps, keptSteps, NO_STEPS, type Steps } from "./steps";

interface History extends Steps {
  readonly id: string;
  /** The name is not part of a snapshot, so renaming a game is not a move. */
  readonly name: string;
  readonly present: Snapshot;
  /** Changes in a row by one author, such as the optimiser, make one step. */
  readonly author?: unknown;
}

const history = signal(historyOf(firstGame()));
const boardAsJson = computed(() => JSON.stringify(position.value.board));

export const gameId = computed(() => history.value.id);
export const gameName = computed(() => history.value.name);
export const snapshot = computed(() => history.value.present);
export const game = computed<Game>(() => ({ ...snapshot.value, name: gameName.value }));
export const position = computed(() => snapshot.value.position);
/** The board stays the same object until its value changes, so that tiles are not drawn again. */
export const board = computed<Board>(() => JSON.parse(boardAsJson.value));
export const lastAuthor = computed(() => history.value.author);
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);
/** False once the browser has refused to keep the game. */
export const isSaved = signal(true);

/** Makes a step. Returns false, and makes none, if another tab has played in the meantime. */
export function commit(changes: Partial<Snapshot>, author?: unknown): boolean {
  return update(({ past, present, author: last }) => ({
    past: author !== undefined && author === last ? past : [...past, present],
    present: { ...present, ...changes },
    future: [],
    author,
  }));
}

export function play(next: Position, author?: unknown): boolean {
  return commit({ position: next }, author);
}

/** Returns whether there was a step to undo. */
export function stepBack(): boolean {
  return update(({ past, present, future }) => {
    const step = past.at(-1);
    return (
      step && {
        past: past.slice(0, -1),
        present: step,
        future: [...future, present],
        author: undefined,
      }
    );
  });
}

/** Returns whether there was a step to redo. */
export function stepForward(): boolean {
  return update(({ past, present, future }) => {
    const step = future.at(-1);
    return (
      step && {
        past: [...past, present],
        present: step,
        future: future.slice(0, -1),
        author: undefined,
      }
    );
  });
}

export function rename(name: string): void {
  catchUp();
  update(() => ({ name }));
}

/** Puts another game on screen. The one that leaves stays saved, and Undo cannot reach it. */
export function openGame(next: Game, id = freshId()): void {
  keepSteps(current(), history.value);
  show(historyOf({ id, game: next }));
}

/** Follows another tab that plays the same game, and keeps the history across a reload. */
export function persistHistory(): void {
  addEventListener("storage", catchUp);
  addEventListener("pageshow", catchUp);
  addEventListener("pagehide", () => keepSteps(current(), history.value));
  tabStore.set("current", gameId.value);
}

/** Every change to a game goes through here, and first looks for moves of another tab. */
function update(change: (history: History) => Partial<History> | undefined): boolean {
  const changes = catchUp() ? undefined : change(history.value);
  if (changes) show({ ...history.value, ...changes });
  return changes !== undefined;
}

function show(next: History): void {
  isSaved.value = save({ id: next.id, game: { ...next.present, name: next.name } });
  tabStore.set("current", next.id);
  history.value = next;
}

/** Takes what another tab has saved. Returns whether that tab made a move. */
function catchUp(): boolean {
  const stored = differsFromStored(current()) ? load(gameId.value)?.game : undefined;
  if (!stored) return false;
  const hasMoved = !isSameSnapshot(stored, snapshot.value);
  const moves = hasMoved && { ...NO_STEPS, present: stored, author: undefined };
  history.value = { ...history.value, ...moves, name: stored.name };
  return hasMoved;
}

function current(): SavedGame {
  return { id: gameId.value, game: game.value };
}

function historyOf(saved: SavedGame): History {
  return { id: saved.id, name: saved.game.name, present: saved.game, ...keptSteps(saved) };
}

/** The game that this tab had before a reload, or else the latest one, or else an example. */
function firstGame(): SavedGame {
  for (const id of [tabStore.get("current") ?? [], savedIds()].flat()) {
    const saved = load(id);
    if (saved) return saved;
  }
  const name = words.peek().examples.starter;
  return { id: freshId(), game: newGame(name, ask("generate", EXAMPLES.starter)) };
}
