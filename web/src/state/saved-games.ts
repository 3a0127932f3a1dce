/** Every game has a key of its own, so opening one, in any tab, never overwrites another. */

import { ask } from "../engine/client";
import type { Game } from "../model/position";
import { decode, encode } from "../model/record";
import { sharedStore } from "./browser-store";

export interface SavedGame {
  readonly id: string;
  readonly game: Game;
}

/** Throws unless the record holds a position that can be played. */
export function restore(record: string): Game {
  const game = decode(record);
  ask("inspect", { position: game.position });
  return game;
}

/** Returns whether the browser kept the game. */
export function save({ id, game }: SavedGame): boolean {
  return sharedStore.set(`game:${id}`, `${encode(game)}&saved=${Date.now()}`);
}

/** A record that cannot be read is left as it is: a newer page may have written it. */
export function load(id: string): SavedGame | undefined {
  try {
    return { id, game: restore(sharedStore.get(`game:${id}`) ?? "") };
  } catch {
    return undefined;
  }
}

/** Whether storage holds something other than this game under its id. */
export function differsFromStored({ id, game }: SavedGame): boolean {
  return sharedStore.get(`game:${id}`)?.startsWith(`${encode(game)}&`) === false;
}

export function forget(id: string): void {
  sharedStore.remove(`game:${id}`);
}

/** When a game was last saved, in milliseconds since 1970. */
export function savedAt(id: string): number {
  return Number(/&saved=(\d+)/.exec(sharedStore.get(`game:${id}`) ?? "")?.[1] ?? 0);
}

/** The ids of the saved games, the latest first. */
export function savedIds(): string[] {
  const dated = sharedStore.keysAfter("game:").map((id) => ({ id, at: savedAt(id) }));
  return dated.sort((one, other) => other.at - one.at).map(({ id }) => id);
}

export function freshId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
