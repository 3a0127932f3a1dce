// biome-ignore-all lint/a11y/useSemanticElements: a table cannot lay out triangles
// biome-ignore-all lint/a11y/useFocusableInteractive: the cells take the focus, not their rows

import { computed } from "@preact/signals";
import { memo } from "preact/compat";
import { dragged, pressPiece } from "../../input/drag";
import { focusedCell } from "../../input/focus";
import { onCellKey } from "../../input/keyboard";
import { type Spot, spotsByRow } from "../../model/geometry";
import type { Board, Faces } from "../../model/position";
import { board, position } from "../../state/history";
import { extendArea, tapCell, turnPiece } from "../../state/play";
import {
  fittingCells,
  inspection,
  lockedPieces,
  occupants,
  selectedCells,
} from "../../state/selection";
import { words } from "../../text";
import { pieceName } from "../../text/describe";
import { Tile } from "../Tile";

const rows = computed(() => spotsByRow(board.value));

export function Cells() {
  const w = words.value;
  const { conflicts, deadCells } = inspection.value;
  const clashing = new Set(conflicts.flat().map(([cell]) => cell));
  const [dead, selected] = [new Set(deadCells), new Set(selectedCells.value)];

  const draw = (spot: Spot) => {
    const piece = occupants.value.get(spot.cell);
    const faces = position.value.pieces[piece ?? -1]?.faces;
    const facts = [
      piece !== undefined && faces ? pieceName(board.value, piece, faces, spot.outline) : w.empty,
      lockedPieces.value.has(piece ?? -1) && w.locked,
      clashing.has(spot.cell) && w.inConflict,
      dead.has(spot.cell) && w.nothingFits,
      fittingCells.value.has(spot.cell) && w.fits,
    ];
    return (
      <Cell
        key={spot.cell}
        spot={spot}
        piece={piece}
        faces={faces}
        board={board.value}
        name={`(${spot.row},${spot.col}) ${facts.filter(Boolean).join(", ")}`}
        isMovable={piece !== undefined && !lockedPieces.value.has(piece)}
        isDragged={piece !== undefined && piece === dragged.value?.piece}
        isSelected={selected.has(spot.cell)}
        isTabStop={spot.cell === focusedCell.value}
      />
    );
  };
  return (
    <div class="cells" role="grid" aria-label={w.board} aria-multiselectable="true">
      {rows.value.map((row, index) => (
        <div key={index} role="row">
          {row.map(draw)}
        </div>
      ))}
    </div>
  );
}

interface CellProps {
  readonly spot: Spot;
  readonly piece: number | undefined;
  readonly faces: Faces | undefined;
  readonly board: Board;
  readonly name: string;
  readonly isMovable: boolean;
  readonly isDragged: boolean;
  readonly isSelected: boolean;
  readonly isTabStop: boolean;
}

const Cell = memo(({ spot, piece, faces, board, name, ...state }: CellProps) => (
  <div
    role="gridcell"
    class={`cell ${spot.outline}`}
    style={{ "--x": spot.x, "--y": spot.y }}
    data-cell={spot.cell}
    data-movable={state.isMovable}
    data-dragged={state.isDragged}
    aria-label={name}
    aria-selected={state.isSelected}
    tabIndex={state.isTabStop ? 0 : -1}
    onFocus={() => (focusedCell.value = spot.cell)}
    onKeyDown={(event) => onCellKey(event, spot.cell)}
    onPointerDown={(event) => pressPiece(event, piece)}
    onClick={(event) => (event.shiftKey ? extendArea(spot.cell) : tapCell(spot.cell))}
    onContextMenu={(event) => {
      event.preventDefault();
      if (event.button === 2) turnPiece(piece);
    }}
  >
    {piece !== undefined && faces && (
      <Tile board={board} piece={piece} faces={faces} outline={spot.outline} />
    )}
  </div>
));
