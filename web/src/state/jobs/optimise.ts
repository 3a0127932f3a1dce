/** The best board around the locked pieces, shown as it improves. */

import { signal } from "@preact/signals";
import type { Best, NoRim } from "../../engine/protocol";
import { keepOnly } from "../../model/moves";
import { play, position, snapshot } from "../history";
import { deselect, inspection, isFull } from "../selection";
import { optimiseMethod, optimiseSeconds } from "../settings";
import { beginJob, currentJob, Job } from "./job";

/** The least time between two boards on screen. The first ones come faster than they are drawn. */
const REDRAW_MS = 250;

export type Score = Pick<Best, "matched" | "seconds">;

export class OptimiseJob extends Job {
  readonly seconds = Number(optimiseSeconds.value);
  readonly scores = signal<readonly Score[]>([]);
  /** The score of the player's board, which stays on screen until it is beaten. */
  readonly toBeat = isFull.value && hasRightRim() ? inspection.value.matched : -1;
  readonly obstacle = signal<NoRim | null>(null);
  /** False while the card only shows the settings. */
  readonly hasStarted = signal(false);
  private readonly unseen: Best[] = [];

  async optimise(): Promise<void> {
    this.hasStarted.value = true;
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const request = {
      position: keepOnly(position.value, snapshot.value.locked),
      effort: { method: optimiseMethod.value, seconds: this.seconds, seed },
    };
    const obstacle = await this.run("optimise", request, (report) => {
      if (report.kind === "best") this.improve(report);
    });
    this.obstacle.value = obstacle ?? null;
    this.show();
  }

  private improve(best: Best): void {
    const last = this.unseen.at(-1) ?? this.scores.value.at(-1);
    if (best.matched <= (last?.matched ?? -1)) return;
    if (this.unseen.push(best) === 1) setTimeout(() => this.show(), REDRAW_MS);
  }

  private show(): void {
    const boards = this.unseen.splice(0);
    const best = boards.at(-1);
    if (!best || currentJob.value !== this) return;
    const scores = boards.map(({ matched, seconds }) => ({ matched, seconds }));
    this.scores.value = [...this.scores.value, ...scores];
    if (best.matched > this.toBeat) play(best.position, this);
  }
}

/** The optimiser's boards all have a right rim, so they beat any board that has not. */
function hasRightRim(): boolean {
  return inspection.value.conflicts.every(([[one], [other]]) => one !== other);
}

/** Shows the settings, from which the player starts the work. */
export function prepareOptimise(): void {
  beginJob(new OptimiseJob());
}

export function optimise(): void {
  deselect();
  void beginJob(new OptimiseJob()).optimise();
}
