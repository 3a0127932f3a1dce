import { dragged, dropCell, pointer } from "../input/drag";
import { looseOutline, spotOf } from "../model/geometry";
import { board, position } from "../state/history";
import { Tile } from "./Tile";

/** The piece under the pointer during a drag. */
export function Ghost() {
  const drag = dragged.value;
  const faces = drag && position.value.pieces[drag.piece]?.faces;
  if (!faces) return null;
  const [x, y] = pointer.value;
  const cell = dropCell.value;
  const outline =
    cell === null ? looseOutline(board.value.shape) : spotOf(board.value, cell).outline;
  return (
    <div
      class="ghost"
      style={{ "--size": `${drag.size}px`, transform: `translate(${x}px, ${y}px)` }}
    >
      <Tile board={board.value} piece={drag.piece} faces={faces} outline={outline} />
    </div>
  );
}
