import { useSignal } from "@preact/signals";
import { colourOf, valueLabelled } from "../../engine/colours";
import { SIDES } from "../../model/geometry";
import type { EditedPiece } from "../../state/dialog";
import { board } from "../../state/history";
import { recolour } from "../../state/play";
import { words } from "../../text";
import { labelRule } from "../../text/describe";
import { TextField } from "../fields";
import { Tile } from "../Tile";
import { Dialog, DialogForm } from "./Dialog";

export function ColoursDialog({ edited }: { edited: EditedPiece }) {
  const [w, { piece, outline }] = [words.value, edited];
  const texts = useSignal(edited.faces.map((value) => colourOf(board.value, value).label));
  const typed = texts.value.map((text) => valueLabelled(board.value, text));
  const faces = edited.faces.map((value, side) => typed[side] ?? value);

  const apply = () => {
    if (typed.includes(undefined)) throw new Error(labelRule(board.value));
    recolour(edited, faces);
  };
  return (
    <Dialog title={w.coloursTitle(piece + 1)}>
      <DialogForm action={w.apply} onSubmit={apply}>
        <div class="recolour">
          <Tile board={board.value} piece={piece} faces={faces} outline={outline} />
          <div class="fields">
            {SIDES[outline].map((side, index) => (
              <TextField
                key={side}
                label={w.sides[side]}
                value={texts.value[index] ?? ""}
                onChange={(text) => (texts.value = texts.value.with(index, text))}
              />
            ))}
          </div>
        </div>
      </DialogForm>
    </Dialog>
  );
}
