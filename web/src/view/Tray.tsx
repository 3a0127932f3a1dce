import { useSignalEffect } from "@preact/signals";
import { memo } from "preact/compat";
import { useRef } from "preact/hooks";
import { dragged, pressPiece } from "../input/drag";
import { focusedPiece } from "../input/focus";
import { onTrayKey } from "../input/keyboard";
import { looseOutline } from "../model/geometry";
import type { Board, Faces } from "../model/position";
import { board, position } from "../state/history";
import { tapTrayPiece, turnPiece } from "../state/play";
import { fittingPieces, selectedPiece } from "../state/selection";
import { words } from "../text";
import { pieceName } from "../text/describe";
import { Tile } from "./Tile";

/** The pieces that are not placed. Those that fit the chosen cell come first. */
export function Tray() {
  const list = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    if (fittingPieces.value) list.current?.scrollTo(0, 0);
  });
  const fitting = fittingPieces.value;
  const loose = position.value.pieces
    .flatMap(({ faces, cell }, piece) =>
      cell === null ? [{ piece, faces, fits: fitting?.has(piece) }] : [],
    )
    .sort((one, other) => Number(other.fits ?? 0) - Number(one.fits ?? 0));
  const focused = loose.find(({ piece, fits }) => piece === focusedPiece.value && fits !== false);
  const tabStop = (focused ?? loose[0])?.piece;
  return (
    <section
      class="tray card"
      aria-labelledby="tray-title"
      data-many={position.value.pieces.length > 36}
    >
      <h2 id="tray-title">
        {words.value.tray} <span class="badge">{loose.length}</span>
      </h2>
      {loose.length === 0 ? (
        <p class="note">{words.value.emptyTray}</p>
      ) : (
        <div class="pieces" role="listbox" aria-labelledby="tray-title" ref={list}>
          {loose.map((item) => (
            <LoosePiece
              key={item.piece}
              {...item}
              board={board.value}
              isSelected={item.piece === selectedPiece.value}
              isDragged={item.piece === dragged.value?.piece}
              isTabStop={item.piece === tabStop}
            />
          ))}
        </div>
      )}
    </section>
  );
}

interface LooseProps {
  readonly piece: number;
  readonly faces: Faces;
  readonly board: Board;
  /** Whether the piece fits the chosen cell, or undefined if no cell is chosen. */
  readonly fits: boolean | undefined;
  readonly isSelected: boolean;
  readonly isDragged: boolean;
  readonly isTabStop: boolean;
}

const LoosePiece = memo(({ piece, faces, board, fits, ...state }: LooseProps) => {
  const outline = looseOutline(board.shape);
  return (
    <div
      role="option"
      class="piece"
      title={words.value.piece(piece + 1)}
      data-piece={piece}
      data-fits={fits}
      data-dragged={state.isDragged}
      aria-label={pieceName(board, piece, faces, outline) + (fits ? `, ${words.value.fits}` : "")}
      aria-selected={state.isSelected}
      tabIndex={state.isTabStop ? 0 : -1}
      onFocus={() => (focusedPiece.value = piece)}
      onKeyDown={(event) => onTrayKey(event, piece)}
      onPointerDown={(event) => pressPiece(event, piece)}
      onClick={() => tapTrayPiece(piece)}
      onContextMenu={(event) => {
        event.preventDefault();
        if (event.button === 2) turnPiece(piece);
      }}
    >
      <Tile board={board} piece={piece} faces={faces} outline={outline} />
    </div>
  );
});
