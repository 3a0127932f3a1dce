import { useSignal } from "@preact/signals";
import { Check, Copy, FileText, Image, type LucideIcon, Printer } from "lucide-preact";
import { useRef } from "preact/hooks";
import { MAX_NAME } from "../../model/record";
import { bucasLink, saveSvg, saveText, shareLink } from "../../state/exporting";
import { board, game, gameName, position, rename } from "../../state/history";
import { placedCount } from "../../state/selection";
import { words } from "../../text";
import { titleOf } from "../../text/describe";
import { Button } from "../Button";
import { Checkbox, NumberField, TextField } from "../fields";
import { chosenPieceSize, MAX_PIECE_MM, MIN_PIECE_MM, pieceSize } from "../PrintSheet";
import { Dialog } from "./Dialog";

export function ShareDialog() {
  const w = words.value;
  const name = useSignal(titleOf(gameName.value));
  const changeName = (text: string) => {
    name.value = text;
    rename(text);
  };
  return (
    <Dialog title={w.shareTitle}>
      <Choice
        icon={FileText}
        name={w.saveFile}
        help={w.saveFileHelp}
        onClick={() => saveText(game.value)}
      />
      <SvgExport />
      <Printing />
      <TextField label={w.name} maxLength={MAX_NAME} value={name.value} onChange={changeName} />
      <Link label={w.link} address={shareLink(game.value)} />
      {location.protocol === "file:" && <p class="note">{w.localLink}</p>}
      {board.value.shape === "grid" && <BucasLink />}
    </Dialog>
  );
}

function SvgExport() {
  const [w, caption, labels] = [words.value, useSignal(true), useSignal(true)];
  const save = () => saveSvg(game.value, { caption: caption.value, labels: labels.value });
  return (
    <div class="export">
      <Choice icon={Image} name={w.exportSvg} help={w.exportSvgHelp} onClick={save} />
      <div>
        <Checkbox
          label={w.svgCaption}
          value={caption.value}
          onChange={(is) => (caption.value = is)}
        />
        <Checkbox label={w.svgLabels} value={labels.value} onChange={(is) => (labels.value = is)} />
      </div>
    </div>
  );
}

function Printing() {
  const [w, form] = [words.value, useRef<HTMLFormElement>(null)];
  const submit = (event: Event) => {
    event.preventDefault();
    print();
  };
  return (
    <form class="export" ref={form} onSubmit={submit}>
      <Choice
        icon={Printer}
        name={w.print}
        help={w.printHelp}
        onClick={() => form.current?.requestSubmit()}
      />
      <NumberField
        label={w.pieceSize}
        min={MIN_PIECE_MM}
        max={MAX_PIECE_MM}
        value={pieceSize()}
        onChange={(size) => (chosenPieceSize.value = size)}
      />
    </form>
  );
}

/** The link for that viewer, with what it leaves out. */
function BucasLink() {
  const [w, address] = [words.value, bucasLink(game.value)];
  const unplaced = position.value.pieces.length - placedCount.value;
  if (!address) return <p class="note">{w.noBucasLink}</p>;
  return (
    <>
      <Link label={w.bucasLink} address={address} />
      {unplaced > 0 && <p class="note">{w.bucasOmits(unplaced)}</p>}
    </>
  );
}

interface ChoiceProps {
  readonly icon: LucideIcon;
  readonly name: string;
  readonly help: string;
  readonly onClick: () => void;
}

function Choice({ icon: Icon, name, help, onClick }: ChoiceProps) {
  return (
    <button type="button" class="choice" onClick={onClick}>
      <Icon size={24} aria-hidden="true" />
      <span>
        <strong>{name}</strong>
        <small>{help}</small>
      </span>
    </button>
  );
}

function Link({ label, address }: { label: string; address: string }) {
  const field = useRef<HTMLInputElement>(null);
  const copied = useSignal("");
  // Where the clipboard is refused, the address is left selected for the player to copy.
  const copy = () => {
    field.current?.select();
    navigator.clipboard?.writeText(address).then(
      () => (copied.value = address),
      () => undefined,
    );
  };
  const isCopied = copied.value === address;
  return (
    <div class="link">
      <label class="field">
        {label}
        <input ref={field} type="text" readOnly value={address} />
      </label>
      <Button
        icon={isCopied ? Check : Copy}
        label={isCopied ? words.value.copied : words.value.copy}
        onClick={copy}
      />
    </div>
  );
}
