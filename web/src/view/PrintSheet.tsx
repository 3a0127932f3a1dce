/** The printed game: pieces to cut out, the empty board with its clues, and a solution. */

import { render } from "preact";
import { ask } from "../engine/client";
import type { Outcome } from "../engine/protocol";
import { CORNERS, extent, looseOutline, spotOf, spotsByRow } from "../model/geometry";
import { keepOnly } from "../model/moves";
import type { Position } from "../model/position";
import { board, gameName, position, snapshot } from "../state/history";
import { perGame } from "../state/scoped";
import { verdict } from "../state/verdict";
import { words } from "../text";
import { boardName, goalOf, titleOf } from "../text/describe";
import { svgPoints, Tile, UNIT } from "./Tile";

/** The room for a board, in millimetres, on A4 and on Letter paper alike. */
const [ROOM_WIDTH, ROOM_HEIGHT] = [180, 220];
export const [MIN_PIECE_MM, MAX_PIECE_MM] = [10, 90];
const USUAL_PIECE_MM = 40;
/** The page is frozen while it looks for a solution to print, so the search must be short. */
const SOLVE_SECONDS = 2;

export const chosenPieceSize = perGame<number | null>(null);

/** The side of a printed piece in millimetres. By default, the board for such pieces fits a page. */
export function pieceSize(): number {
  return chosenPieceSize.value ?? Math.max(MIN_PIECE_MM, Math.min(USUAL_PIECE_MM, largestCell()));
}

function largestCell(): number {
  const [width, height] = extent(board.value);
  return Math.max(0.5, Math.floor(Math.min(ROOM_WIDTH / width, ROOM_HEIGHT / height)));
}

function PrintSheet({ clues, outcome }: { clues: Position; outcome: Outcome }) {
  const [w, size] = [words.value, pieceSize()];
  const cellSize = Math.min(size, largestCell());
  const outline = looseOutline(board.value.shape);
  const title = <h1>{`${titleOf(gameName.value)} · ${boardName(board.value)}`}</h1>;
  return (
    <>
      <section style={{ "--side": `${size}mm` }}>
        {title}
        <p>{w.sheetPieces(size)}</p>
        {clues.pieces.map(({ faces }, piece) => (
          <figure key={piece}>
            <Tile board={board.value} piece={piece} faces={faces} outline={outline} />
          </figure>
        ))}
      </section>
      <section style={{ "--side": `${cellSize}mm` }}>
        {title}
        <p>{`${cellSize < size ? w.sheetReducedBoard : w.sheetBoard(size)} ${goalOf(board.value)}`}</p>
        <PrintedBoard position={clues} />
      </section>
      <section style={{ "--side": `${cellSize}mm` }}>
        {title}
        <p>{w.sheetSolution[outcome.kind]}</p>
        {outcome.kind === "solved" && <PrintedBoard position={outcome.solution} />}
      </section>
    </>
  );
}

function PrintedBoard({ position }: { position: Position }) {
  const [width, height] = extent(board.value);
  return (
    <div class="printed" style={{ "--width": width, "--height": height }}>
      <svg class="layer" viewBox={`0 0 ${width * UNIT} ${height * UNIT}`} aria-hidden="true">
        {spotsByRow(board.value)
          .flat()
          .map(({ cell, outline, x, y }) => (
            <polygon key={cell} points={svgPoints(CORNERS[outline], [x, y])} />
          ))}
      </svg>
      {position.pieces.map(({ faces, cell }, piece) => {
        if (cell === null) return null;
        const { outline, x, y } = spotOf(board.value, cell);
        return (
          <div key={piece} class={`cell ${outline}`} style={{ "--x": x, "--y": y }}>
            <Tile board={board.value} piece={piece} faces={faces} outline={outline} />
          </div>
        );
      })}
    </div>
  );
}

/** The sheet only exists while the browser prints. */
export function printInto(sheet: Element): void {
  addEventListener("beforeprint", () => {
    const clues = keepOnly(position.value, snapshot.value.locked);
    const known = verdict.value;
    const outcome =
      known.kind === "solved" ? known : ask("solve", { position: clues, seconds: SOLVE_SECONDS });
    render(<PrintSheet clues={clues} outcome={outcome} />, sheet);
  });
  addEventListener("afterprint", () => render(null, sheet));
}
