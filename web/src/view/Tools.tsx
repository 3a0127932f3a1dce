import {
  ArrowUpFromLine,
  Eraser,
  Lock,
  LockOpen,
  Palette,
  RotateCw,
  SquareDashed,
} from "lucide-preact";
import { board, game } from "../state/history";
import {
  editColours,
  isLocked,
  liftAll,
  liftPieces,
  toggleLock,
  toggleMarkingArea,
  turnPiece,
} from "../state/play";
import {
  cellOf,
  fittingCells,
  fittingPieces,
  isMarkingArea,
  isSolved,
  placedCount,
  selectedPiece,
  selectedPieces,
  selection,
} from "../state/selection";
import { words } from "../text";
import { cellName } from "../text/describe";
import { Button } from "./Button";

/** A line about the selection, and the buttons that act on it. */
export function Tools() {
  const w = words.value;
  const piece = selectedPiece.value;
  const placed = selectedPieces.value.filter((piece) => cellOf(piece) !== null);
  const allLocked = placed.length > 0 && placed.every(isLocked);
  return (
    <section class="tools" aria-label={w.tools}>
      <p class="prompt" role="status">
        {prompt()}
      </p>
      <div class="toolbar card">
        <Button
          icon={RotateCw}
          label={w.turn}
          shortcut="R"
          disabled={piece === undefined || isLocked(piece) || !board.value.turns}
          onClick={() => turnPiece(piece)}
        />
        <Button
          icon={ArrowUpFromLine}
          label={w.lift}
          disabled={placed.every(isLocked)}
          onClick={() => liftPieces(placed)}
        />
        <Button
          icon={allLocked ? LockOpen : Lock}
          label={allLocked ? w.unlock : w.lock}
          shortcut="L"
          disabled={placed.length === 0}
          onClick={() => toggleLock(placed)}
        />
        <Button
          icon={Palette}
          label={w.colours}
          shortcut="C"
          disabled={piece === undefined || isLocked(piece)}
          onClick={() => editColours(piece)}
        />
        <Button
          icon={SquareDashed}
          label={w.area}
          pressed={isMarkingArea.value}
          onClick={toggleMarkingArea}
        />
        <Button
          icon={Eraser}
          label={w.clear}
          disabled={placedCount.value === game.value.locked.length}
          onClick={liftAll}
        />
      </div>
    </section>
  );
}

function prompt(): string {
  const [w, chosen] = [words.value, selection.value];
  if (isMarkingArea.value) return w.promptArea;
  switch (chosen?.kind) {
    case "area":
      return w.areaHolds(selectedPieces.value.length);
    case "cell":
      return w.piecesFit(cellName(board.value, chosen.cell), fittingPieces.value?.size ?? 0);
    case "piece":
      return isLocked(chosen.piece)
        ? w.pieceIsLocked
        : w.cellsFit(chosen.piece + 1, fittingCells.value.size);
    default:
      return isSolved.value ? w.promptSolved : w.promptIdle;
  }
}
