/** Whether the position can still be completed, worked out in the background. */

import { computed, effect, signal, untracked } from "@preact/signals";
import { ask, run } from "../engine/client";
import type { Outcome } from "../engine/protocol";
import type { Position } from "../model/position";
import { position } from "./history";
import { reportFailure } from "./notices";
import { inspection } from "./selection";

export type Verdict = Outcome | { readonly kind: "searching" };

/** The background search stops after this long, to spare the battery. Finish has no limit. */
const SECONDS = 20;

const searched = signal<{ readonly position: Position; readonly outcome: Outcome } | null>(null);
const lastSolution = signal<Position | null>(null);
let search = new AbortController();

/** A player who follows the last solution needs no search, which on a hard board may not end. */
export const verdict = computed<Verdict>(() => {
  // The first test of the search finds a conflict, so no worker is needed.
  if (inspection.value.conflicts.length > 0) return ask("solve", { position: position.value });
  const known = lastSolution.value;
  const solution = known && ask("complete", { position: position.value, solution: known });
  if (solution) return { kind: "solved", solution };
  return searched.value?.position === position.value
    ? searched.value.outcome
    : { kind: "searching" };
});

/** Records what a search found about a position. */
export function learn(of: Position, outcome: Outcome): void {
  searched.value = { position: of, outcome };
  if (outcome.kind === "solved") lastSolution.value = outcome.solution;
}

/** Stops the background search, so that Hint or Finish has the processor to itself. */
export function stopSearching(): void {
  search.abort();
  learn(position.value, { kind: "unknown" });
}

export function watchPosition(): void {
  effect(() => {
    const current = position.value;
    search.abort();
    if (untracked(() => verdict.value.kind) !== "searching") return;
    search = new AbortController();
    run("solve", { position: current, seconds: SECONDS }, search.signal)
      .then((outcome) => learn(current, outcome))
      .catch(reportFailure);
  });
}
