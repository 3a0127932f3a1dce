import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isAbort } from "../../engine/client";
import { closeDialog } from "../../state/dialog";
import { describeError } from "../../state/notices";
import { words } from "../../text";
import { Button } from "../Button";
import { Failure, useRevealed } from "../Failure";

/**
 * The browser's modal dialog keeps the focus inside, and gives it back when it is closed. A click
 * outside does not close it, since that would lose what the player has typed.
 */
export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const modal = element.current;
    modal?.showModal();
    return () => modal?.close();
  }, []);
  // A file chooser that is dismissed also sends `cancel`, which bubbles up to the dialog.
  const cancel = (event: Event) => event.target === element.current && closeDialog();
  return (
    <dialog ref={element} aria-labelledby="dialog-title" onCancel={cancel}>
      <h2 id="dialog-title">{title}</h2>
      {children}
      <Button look="icon" icon={X} label={words.value.close} onClick={closeDialog} />
    </dialog>
  );
}

interface FormProps {
  readonly action: string;
  /** The dialog closes if this succeeds. Otherwise it shows the error. */
  readonly onSubmit: () => void | Promise<void>;
  readonly children: ComponentChildren;
}

export function DialogForm({ action, onSubmit, children }: FormProps) {
  const failure = useSignal("");
  const end = useRevealed(failure.value);
  const submit = async (event: Event) => {
    event.preventDefault();
    failure.value = "";
    try {
      await onSubmit();
      closeDialog();
    } catch (error) {
      if (!isAbort(error)) failure.value = describeError(error);
    }
  };
  return (
    <form onSubmit={submit} onInput={() => (failure.value = "")}>
      {children}
      {failure.value && <Failure text={failure.value} />}
      <div class="buttons" ref={end}>
        <button type="button" class="button plain" onClick={closeDialog}>
          {words.value.cancel}
        </button>
        <button type="submit" class="button primary">
          {action}
        </button>
      </div>
    </form>
  );
}
