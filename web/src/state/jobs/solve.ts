/** Hint and Finish. */

import { signal } from "@preact/signals";
import { ask } from "../../engine/client";
import type { Outcome } from "../../engine/protocol";
import { put } from "../../model/moves";
import type { Position } from "../../model/position";
import { play, position } from "../history";
import { announcePlacement } from "../play";
import { perPosition } from "../scoped";
import { deselect, selection } from "../selection";
import { learn, stopSearching, verdict } from "../verdict";
import { beginJob, closeJob, Job } from "./job";

/** The cell of the last hint. */
export const hintedCell = perPosition<number | null>(null);

export class SolveJob extends Job {
  readonly outcome = signal<Outcome | null>(null);

  async solve(use: (solution: Position) => void): Promise<void> {
    const known = verdict.value;
    const isSettled = known.kind === "solved" || known.kind === "impossible";
    const outcome = isSettled ? known : await this.search();
    if (outcome?.kind === "solved") {
      closeJob();
      use(outcome.solution);
    } else {
      this.outcome.value = outcome ?? null;
    }
  }

  private async search(): Promise<Outcome | undefined> {
    const start = position.value;
    stopSearching();
    const outcome = await this.run("solve", { position: start });
    if (outcome) learn(start, outcome);
    return outcome;
  }
}

export function finish(): void {
  void beginJob(new SolveJob()).solve((solution) => {
    deselect();
    play(solution);
  });
}

/** Fills the chosen cell, or else the one that `solveur hint` would. */
export function hint(): void {
  // The search may take long, and the player may choose another cell in the meantime.
  const cell = selection.value?.kind === "cell" ? selection.value.cell : undefined;
  void beginJob(new SolveJob()).solve((solution) => {
    const move = ask("hint", { position: position.value, solution, cell });
    if (!move || !play(put(position.value, move))) return;
    deselect();
    hintedCell.value = move.cell;
    announcePlacement(move.piece, move.cell);
  });
}
