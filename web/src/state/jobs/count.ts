/** Counting the solutions, and stepping through them. */

import { computed, signal } from "@preact/signals";
import type { Report, Tally } from "../../engine/protocol";
import type { Position } from "../../model/position";
import { play, position } from "../history";
import { deselect } from "../selection";
import { beginJob, Job } from "./job";

/** Solutions are listed this many at first, and twice as many whenever the player reaches the end. */
const FIRST_LIMIT = 32;

export class CountJob extends Job {
  readonly solutions = signal<readonly Position[]>([]);
  /** The index of the solution on the board, or -1. */
  readonly shown = signal(-1);
  readonly found = signal(0n);
  readonly isExact = signal(false);
  readonly hasNext = computed(() => this.shown.value + 1 < this.solutions.value.length);
  private readonly seen = new Set<string>();
  private limit = FIRST_LIMIT;

  constructor(
    readonly start: Position,
    readonly upToRotation: boolean,
  ) {
    super();
  }

  async count(): Promise<void> {
    const listed = await this.list();
    if (!listed || listed.isExact) return;
    const request = { position: this.start, upToRotation: this.upToRotation };
    this.note(await this.run("count", request, (report) => this.hear(report)));
  }

  show(index: number): void {
    const solution = this.solutions.value[index];
    if (!solution) return;
    this.shown.value = index;
    deselect();
    play(solution, this);
    if (index + 1 >= this.limit) {
      this.limit *= 2;
      void this.list();
    }
  }

  private async list(): Promise<Tally | undefined> {
    const request = { position: this.start, upToRotation: this.upToRotation, limit: this.limit };
    const tally = await this.run("list", request, (report) => this.hear(report));
    this.note(tally);
    return tally;
  }

  private hear(report: Report): void {
    if (report.kind === "counted") this.raise(BigInt(report.solutions));
    if (report.kind !== "solution") return;
    // A longer list repeats the solutions of the shorter one, perhaps in another order.
    const key = JSON.stringify(report.solution.pieces);
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.solutions.value = [...this.solutions.value, report.solution];
    this.raise(BigInt(this.seen.size));
  }

  private note(tally: Tally | undefined): void {
    this.raise(BigInt(tally?.solutions ?? 0));
    if (tally?.isExact) this.isExact.value = true;
  }

  private raise(found: bigint): void {
    if (found > this.found.value) this.found.value = found;
  }
}

export function count(start = position.value, upToRotation = false): void {
  void beginJob(new CountJob(start, upToRotation)).count();
}
