/** What is drawn over the pieces. Each mark has a shape of its own, so none relies on colour. */

import { dropCell } from "../../input/drag";
import { focusedCell } from "../../input/focus";
import { spotOf } from "../../model/geometry";
import { board, snapshot } from "../../state/history";
import { hintedCell } from "../../state/jobs/solve";
import { cellOf, fittingCells, inspection, selectedCells, selection } from "../../state/selection";
import { Layer } from "./Layer";
import { Badge, Conflict, Ring } from "./symbols";

const spot = (cell: number) => spotOf(board.value, cell);

export function Marks() {
  const { conflicts, deadCells } = inspection.value;
  const hint = selection.value ? null : hintedCell.value;
  const lockedCells = snapshot.value.locked.flatMap((piece) => cellOf(piece) ?? []);
  return (
    <Layer name="marks">
      {[...fittingCells.value].map((cell) => (
        <Badge key={cell} kind="fit" spot={spot(cell)} />
      ))}
      {deadCells.map((cell) => (
        <Badge key={cell} kind="dead" spot={spot(cell)} />
      ))}
      {lockedCells.map((cell) => (
        <Badge key={cell} kind="lock" spot={spot(cell)} />
      ))}
      {selectedCells.value.map((cell) => (
        <Ring key={cell} kind="selected" spot={spot(cell)} />
      ))}
      {hint !== null && <Ring key={hint} kind="hinted" spot={spot(hint)} />}
      {conflicts.map(([[cell, side]]) => (
        <Conflict key={`${cell} ${side}`} spot={spot(cell)} side={side} />
      ))}
    </Layer>
  );
}

/** The focus and the target of a drag move often, so they have a layer to themselves. */
export function Target() {
  return (
    <Layer name="target">
      <Ring kind="focused" spot={spot(focusedCell.value)} />
      {dropCell.value !== null && <Ring kind="selected" spot={spot(dropCell.value)} />}
    </Layer>
  );
}
