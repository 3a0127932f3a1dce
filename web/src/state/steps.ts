/** The steps that Undo and Redo lead to, kept for each game while this tab plays another or reloads. */

import type { Snapshot } from "../model/position";
import { decode, encode } from "../model/record";
import { tabStore } from "./browser-store";
import type { SavedGame } from "./saved-games";

/** Both lists end with the step that is nearest to the present. */
export interface Steps {
  readonly past: readonly Snapshot[];
  readonly future: readonly Snapshot[];
}

export const NO_STEPS: Steps = { past: [], future: [] };

/** How many steps are kept in each direction. */
const KEPT_STEPS = 50;

const pack = (snapshot: Snapshot) => encode({ ...snapshot, name: "" });

export function isSameSnapshot(one: Snapshot, other: Snapshot): boolean {
  return pack(one) === pack(other);
}

export function keepSteps({ id, game }: SavedGame, steps: Steps): void {
  if (steps.past.length + steps.future.length === 0) {
    tabStore.remove(`steps:${id}`);
    return;
  }
  const [past, future] = [steps.past, steps.future].map((list) =>
    list.slice(-KEPT_STEPS).map(pack),
  );
  tabStore.set(`steps:${id}`, JSON.stringify({ present: pack(game), past, future }));
}

/** The kept steps of a game. There are none if another tab has played the game since. */
export function keptSteps({ id, game }: SavedGame): Steps {
  try {
    const { present, past, future } = JSON.parse(tabStore.get(`steps:${id}`) ?? "");
    return present === pack(game)
      ? { past: past.map(decode), future: future.map(decode) }
      : NO_STEPS;
  } catch {
    return NO_STEPS;
  }
}
