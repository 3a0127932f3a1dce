import { colourOf } from "../../engine/colours";
import { CORNERS, extent, spotsByRow } from "../../model/geometry";
import type { Board } from "../../model/position";
import { svgPoints, UNIT } from "../Tile";

/** The shape and size of a board, in colours that mean nothing. */
export function Thumbnail({ board }: { board: Board }) {
  const [width, height] = extent(board);
  const spots = spotsByRow(board).flat();
  return (
    <svg class="thumbnail" viewBox={`0 0 ${width * UNIT} ${height * UNIT}`} aria-hidden="true">
      {spots.map(({ cell, row, col, outline, x, y }) => (
        <polygon
          key={cell}
          points={svgPoints(CORNERS[outline], [x, y])}
          fill={colourOf(board, 1 + ((row * row + 3 * row + col + board.rows) % 7)).fill}
        />
      ))}
    </svg>
  );
}
