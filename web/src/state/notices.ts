import { signal } from "@preact/signals";
import { isAbort } from "../engine/client";
import { EngineError, type Fault, MAX_CELLS } from "../engine/protocol";
import { UnreadableRecord } from "../model/record";
import { words } from "../text";

export interface Notice {
  readonly tone: "info" | "error";
  readonly text: string;
}

const INFO_MS = 4000;

/** Shown over the page. An error stays until it is closed or replaced. */
export const notice = signal<Notice | null>(null);

/** For screen readers only: what the last move did. */
export const announcement = signal("");

export function inform(text: string): void {
  const shown: Notice = { tone: "info", text };
  notice.value = shown;
  setTimeout(() => {
    if (notice.value === shown) notice.value = null;
  }, INFO_MS);
}

export function warn(text: string): void {
  notice.value = { tone: "error", text };
}

export function describeError(error: unknown): string {
  if (error instanceof UnreadableRecord) return words.peek().unreadable[error.fault];
  if (error instanceof EngineError) return describeFault(error.fault);
  return error instanceof Error ? error.message : String(error);
}

function describeFault(fault: Fault): string {
  const w = words.peek();
  switch (fault.kind) {
    case "worded":
      return fault.text;
    case "internal":
      return w.internalError(fault.text);
    case "damaged":
      return w.unreadable.damaged;
    case "tooLarge":
      return w.tooLarge(fault.cells, MAX_CELLS);
    case "badOption":
      return w.badOption[fault.option];
    default:
      return w[fault.kind](fault.most);
  }
}

/** Cancelled work is no failure. */
export function reportFailure(error: unknown): void {
  if (!isAbort(error)) warn(describeError(error));
}
