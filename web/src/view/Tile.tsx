/** The drawing of a piece: a wedge for each face, and the piece's number in a corner. */

import { memo } from "preact/compat";
import { colourOf } from "../engine/colours";
import {
  between,
  CENTRE,
  CORNERS,
  cellHeight,
  edge,
  type Outline,
  type Point,
} from "../model/geometry";
import { areEqual } from "../model/moves";
import type { Board, Faces } from "../model/position";

interface Props {
  readonly board: Board;
  readonly piece: number;
  readonly faces: Faces;
  readonly outline: Outline;
}

/**
 * The two halves of a fish. The edge is the x axis, and y points into the piece. Both halves are
 * equally wide on the edge, so they join when the faces meet.
 */
const HEAD = "M-19 0C-19 17-9 31 0 37 9 31 19 17 19 0Z";
const TAIL = "M-19 0C-19 13-10 21-4 25L-12 36 0 32 12 36 4 25C10 21 19 13 19 0Z";

/** Browsers lay out text badly at sizes below 1, so drawings are this many units to a side. */
export const UNIT = 100;

export function svgPoints(points: readonly Point[], [left, top]: Point = [0, 0]): string {
  return points.map(([x, y]) => `${(left + x) * UNIT},${(top + y) * UNIT}`).join(" ");
}

function Drawing({ board, piece, faces, outline }: Props) {
  return (
    <svg
      class={`tile ${outline}`}
      viewBox={`0 0 ${UNIT} ${UNIT * cellHeight(outline)}`}
      aria-hidden="true"
    >
      {board.halves && <polygon class="backing" points={svgPoints(CORNERS[outline])} />}
      {faces.map((value, side) => (
        <Face key={side} board={board} value={value} outline={outline} side={side} />
      ))}
      <polygon class="sheen" points={svgPoints(CORNERS[outline])} />
      <PieceNumber piece={piece} outline={outline} />
    </svg>
  );
}

/** A piece. Positions from the engine are new objects throughout, so faces are compared by value. */
export const Tile = memo(
  Drawing,
  (old, next) =>
    old.board === next.board &&
    old.piece === next.piece &&
    old.outline === next.outline &&
    areEqual(old.faces, next.faces),
);

interface FaceProps {
  readonly board: Board;
  readonly value: number;
  readonly outline: Outline;
  readonly side: number;
}

function Face({ board, value, outline, side }: FaceProps) {
  const { label, fill, ink } = colourOf(board, value);
  const [from, to] = edge(outline, side);
  const middle = between(from, to, 0.5);
  const degrees = Math.round((Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI);
  const isHalf = board.halves && value > 0;
  // The drawing says which half this is, so `fox/head` only needs its first word.
  const text = isHalf ? label.replace(/\/.*/, "") : label;
  const { depth, size } = labelLayout(text, outline, isHalf);
  const [x, y] = between(middle, CENTRE[outline], depth).map((length) => length * UNIT) as [
    number,
    number,
  ];
  const readableDegrees = ((degrees + 270) % 180) - 90;
  const wedge = svgPoints([from, to, CENTRE[outline]]);
  const onEdge = `translate(${svgPoints([middle])}) rotate(${degrees}) scale(${outline === "square" ? 1 : 0.66})`;
  return (
    <>
      <polygon class={isHalf ? "face water" : "face"} points={wedge} fill={fill} />
      {isHalf && (
        <g class="half" transform={onEdge}>
          <path d={value % 2 === 1 ? HEAD : TAIL} fill={fill} />
          {value % 2 === 1 && <circle cx="4" cy="24" r="3" />}
        </g>
      )}
      <text
        x={x}
        y={y + 0.36 * size}
        font-size={size}
        fill={ink}
        transform={isLong(text) ? `rotate(${readableDegrees} ${x} ${y})` : undefined}
      >
        {text}
      </text>
    </>
  );
}

/** A word or a long number is written along its edge, where there is most room. */
function isLong(label: string): boolean {
  return label.length > (/^-?\d+$/.test(label) ? 3 : 2);
}

/** The font size of a label, and its depth: 0 on the edge, and 1 at the centre of the piece. */
function labelLayout(text: string, outline: Outline, isHalf: boolean) {
  const [{ length }, isSquare] = [text, outline === "square"];
  if (isHalf)
    return {
      depth: 0.2,
      size: Math.min(14, (isLong(text) ? 44 : 25) / length) * (isSquare ? 1 : 0.7),
    };
  if (isLong(text)) return { depth: 0.24, size: Math.min(15, 90 / length) * (isSquare ? 1 : 0.75) };
  if (isSquare) return { depth: 0.37, size: Math.min(25, 46 / length) };
  return { depth: 0.44, size: Math.min(18, 32 / length) };
}

export function PieceNumber({ piece, outline }: { piece: number; outline: Outline }) {
  const corner = outline === "up" ? 1 : outline === "down" ? 2 : 0;
  const place = between(
    CORNERS[outline][corner] ?? [0, 0],
    CENTRE[outline],
    outline === "square" ? 0.25 : 0.34,
  );
  const text = String(piece + 1);
  const size = Math.min(13, 30 / text.length);
  return (
    <g
      class="number"
      transform={`translate(${svgPoints([place])}) scale(${outline === "square" ? 0.88 : 0.66})`}
    >
      <circle r="10.5" />
      <text y={0.36 * size} font-size={size}>
        {text}
      </text>
    </g>
  );
}

/** The gradient that every tile's style refers to. */
export function TileDefinitions() {
  return (
    <svg class="definitions" aria-hidden="true">
      <linearGradient id="sheen" x2="0.6" y2="1">
        <stop offset="0" stop-color="#fff" stop-opacity="0.2" />
        <stop offset="0.5" stop-color="#fff" stop-opacity="0" />
        <stop offset="1" stop-color="#000" stop-opacity="0.1" />
      </linearGradient>
    </svg>
  );
}
