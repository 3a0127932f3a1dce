import { CORNERS, extent, type Point, spotsByRow } from "../../model/geometry";
import { board } from "../../state/history";
import { svgPoints, UNIT } from "../Tile";
import { Layer } from "./Layer";

/** What lies under the pieces: the frame with its coordinates, and a hollow for each cell. */
export function Frame() {
  const [width, height] = extent(board.value);
  const isGrid = board.value.shape === "grid";
  const rows = spotsByRow(board.value);
  // The margin grows with the board, so the frame looks alike at any size. See `--margin` in board.css.
  const margin = 0.04 * Math.max(width, height);
  const top: Point[] = isGrid
    ? [
        [0, 0],
        [width, 0],
      ]
    : [[width / 2, 0]];
  const size = Math.min(0.6 * margin, 0.6) * UNIT;
  const coordinate = (index: number, [x, y]: Point) => (
    <text x={x * UNIT} y={y * UNIT + 0.36 * size} font-size={size}>
      {index}
    </text>
  );
  const rowHeight = height / rows.length;
  return (
    <Layer name="frame">
      <polygon
        class="wood"
        points={svgPoints([...top, [width, height], [0, height]])}
        stroke-width={2 * margin * UNIT}
      />
      {rows.flat().map(({ cell, outline, x, y }) => (
        <polygon key={cell} class="hollow" points={svgPoints(CORNERS[outline], [x, y])} />
      ))}
      {rows.map(([first], row) => {
        const left = isGrid ? -margin / 2 : (first?.x ?? 0) + 0.25 - 0.58 * margin;
        return coordinate(row, [left, (row + 0.5) * rowHeight]);
      })}
      {isGrid && rows[0]?.map(({ col }) => coordinate(col, [col + 0.5, -margin / 2]))}
    </Layer>
  );
}
