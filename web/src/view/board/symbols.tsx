/** The marks of the board, each drawn on one spot. The help draws the same ones for its legend. */

import { between, CENTRE, CORNERS, edge, type Point, type Spot } from "../../model/geometry";
import { svgPoints } from "../Tile";

const BADGES = {
  fit: () => <circle r="11" />,
  dead: () => (
    <>
      <circle r="14" />
      <path d="M-10 10 10-10" />
    </>
  ),
  lock: () => (
    <>
      <circle r="11" />
      <rect x="-5" y="-1.5" width="10" height="7.5" rx="1.5" />
      <path d="M-3-1v-2a3 3 0 0 1 6 0v2" />
    </>
  ),
};

function moveTo({ x, y }: Spot, point: Point): string {
  return `translate(${svgPoints([point], [x, y])})`;
}

export function Badge({ kind, spot }: { kind: keyof typeof BADGES; spot: Spot }) {
  const scale = spot.outline === "square" ? 1 : 0.7;
  return (
    <g class={kind} transform={`${moveTo(spot, CENTRE[spot.outline])} scale(${scale})`}>
      {BADGES[kind]()}
    </g>
  );
}

export function Ring({ kind, spot }: { kind: "selected" | "hinted" | "focused"; spot: Spot }) {
  const points = svgPoints(CORNERS[spot.outline], [spot.x, spot.y]);
  return (
    <g class={`ring ${kind}`}>
      <polygon points={points} />
      <polygon points={points} />
    </g>
  );
}

export function Conflict({ spot, side }: { spot: Spot; side: number }) {
  const [from, to] = edge(spot.outline, side);
  const points = svgPoints([between(from, to, 0.08), between(from, to, 0.92)], [spot.x, spot.y]);
  const scale = spot.outline === "square" ? 3.2 : 2.3;
  return (
    <g class="conflict">
      <polyline points={points} />
      <polyline points={points} />
      <g transform={`${moveTo(spot, between(from, to, 0.5))} scale(${scale})`}>
        <circle r="2.6" />
        <path d="M-1-1 1 1M1-1-1 1" />
      </g>
    </g>
  );
}
