/** State that belongs to one game or to one position, and so cannot outlive it. */

import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { gameId, snapshot } from "./history";

/** Used like a signal. The value goes back to its initial one whenever its owner changes. */
export interface Scoped<T> {
  value: T;
}

function scoped<T>(owner: ReadonlySignal<unknown>, initial: T): Scoped<T> {
  // Each change of owner makes a new signal, which no value of the former owner can reach.
  const holder = computed(() => ({ owner: owner.value, state: signal(initial) }));
  return {
    get value() {
      return holder.value.state.value;
    },
    set value(next) {
      holder.peek().state.value = next;
    },
  };
}

export const perGame = <T>(initial: T) => scoped(gameId, initial);
export const perPosition = <T>(initial: T) => scoped(snapshot, initial);
