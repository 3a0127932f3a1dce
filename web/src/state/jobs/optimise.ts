/** The best board around the locked pieces, shown as it improves. */

import { signal } from "@preact/signals";
import type { Best } from "../../engine/protocol";
import { lift } from "../../model/moves";
import { placedPieces } from "../../model/position";
import { play, position } from "../history";
import { deselect, inspection, isFull, lockedPieces } from "../selection";
import { optimiseMethod, optimiseSeconds } from "../settings";
import { beginJob, currentJob, Job } from "./job";

/** Boards come faster at first than a large one can be drawn. */
const REDRAW_MS = 250;

export type Score = Pick<Best, "matched" | "seconds">;

export class OptimiseJob extends Job {
  readonly seconds = Number(optimiseSeconds.value);
  readonly scores = signal<readonly Score[]>([]);
  /** A full board stays on screen until it is beaten. */
  readonly toBeat = isFull.value ? inspection.value.matched : -1;
  private readonly unseen: Best[] = [];

  async optimise(): Promise<void> {
    const free = placedPieces(position.value).filter((piece) => !lockedPieces.value.has(piece));
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const request = {
      position: lift(position.value, free),
      effort: { method: optimiseMethod.value, seconds: this.seconds, seed },
    };
    await this.run("optimise", request, (report) => {
      if (report.kind === "best") this.improve(report);
    });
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

export function optimise(): void {
  deselect();
  void beginJob(new OptimiseJob()).optimise();
}
