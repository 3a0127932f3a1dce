/**
 * A job is long work that the player has asked for, and only one runs at a time. Any move that
 * the job did not make itself ends the job.
 */

import { effect, signal } from "@preact/signals";
import { isAbort, run } from "../../engine/client";
import type { Name, Reply, Report, Request } from "../../engine/protocol";
import { lastAuthor, snapshot } from "../history";
import { describeError } from "../notices";

/** How often the elapsed time is updated. */
const TICK_MS = 250;

export const currentJob = signal<Job | null>(null);

export abstract class Job {
  readonly nodes = signal(0);
  /** The seconds from the start of the job to now, or to the end of its last request. */
  readonly elapsed = signal(0);
  /** How many requests are under way. */
  readonly running = signal(0);
  /** Whether the player stopped the work before its end. */
  readonly wasStopped = signal(false);
  /** The message of the error that ended the work, if one did. */
  readonly failure = signal("");
  private readonly started = performance.now();
  private control = new AbortController();

  /** Stops the work, and keeps what it found on screen. */
  stop(): void {
    this.control.abort();
    this.control = new AbortController();
  }

  /** Resolves to undefined if the work is stopped or fails. */
  protected async run<N extends Name>(
    name: N,
    request: Request<N>,
    onReport?: (report: Report) => void,
  ): Promise<Reply<N> | undefined> {
    const tick = () => (this.elapsed.value = (performance.now() - this.started) / 1000);
    const timer = setInterval(tick, TICK_MS);
    this.running.value++;
    try {
      return await run(name, request, this.control.signal, (report) => {
        if (report.kind === "progress") this.nodes.value = report.nodes;
        onReport?.(report);
      });
    } catch (error) {
      if (isAbort(error)) this.wasStopped.value = true;
      else this.failure.value = describeError(error);
      return undefined;
    } finally {
      clearInterval(timer);
      tick();
      this.running.value--;
    }
  }
}

export function beginJob<J extends Job>(job: J): J {
  closeJob();
  currentJob.value = job;
  return job;
}

export function closeJob(): void {
  currentJob.peek()?.stop();
  currentJob.value = null;
}

export function closeJobOnMove(): void {
  effect(() => {
    if (snapshot.value && lastAuthor.peek() !== currentJob.peek()) closeJob();
  });
}
