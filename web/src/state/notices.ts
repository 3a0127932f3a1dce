/** What the page tells the player: notices on screen, and announcements for screen readers. */

import { signal } from "@preact/signals";
import { isAbort } from "../engine/client";
import { EngineError, type Fault, MAX_CELLS } from "../engine/protocol";
import { UnreadableRecord } from "../model/record";
import { words } from "../text";
import { perPosition } from "./scoped";

export interface Notice {
  readonly tone: "info" | "error";
  readonly text: string;
}

const INFO_MS = 4000;

/** Shown over the page until it is closed, or until the position that it speaks of changes. */
export const notice = perPosition<Notice | null>(null);

/** What the last move did. The serial number makes a screen reader repeat an equal text. */
export const announcement = signal({ text: "", serial: 0 });

export function announce(text: string): void {
  announcement.value = { text, serial: announcement.value.serial + 1 };
}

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

/** Shows an error, unless it only says that the work was cancelled. */
export function reportFailure(error: unknown): void {
  if (!isAbort(error)) warn(describeError(error));
}
