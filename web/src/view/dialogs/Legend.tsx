import { spotOf } from "../../model/geometry";
import { grid } from "../../model/position";
import { words } from "../../text";
import { Badge, Conflict, Ring } from "../board/symbols";
import { PieceNumber } from "../Tile";

const SPOT = spotOf(grid(1, 1), 0);

/** Each mark, with the part of its cell that shows it best. */
const SAMPLES = [
  { name: "number", view: "-4 -4 35 35", draw: () => <PieceNumber piece={6} outline="square" /> },
  { name: "selected", view: "-15 -15 130 130", draw: () => <Ring kind="selected" spot={SPOT} /> },
  { name: "hinted", view: "-15 -15 130 130", draw: () => <Ring kind="hinted" spot={SPOT} /> },
  { name: "fit", view: "25 25 50 50", draw: () => <Badge kind="fit" spot={SPOT} /> },
  { name: "dead", view: "25 25 50 50", draw: () => <Badge kind="dead" spot={SPOT} /> },
  { name: "conflict", view: "30 -20 40 40", draw: () => <Conflict spot={SPOT} side={0} /> },
  { name: "lock", view: "32 32 36 36", draw: () => <Badge kind="lock" spot={SPOT} /> },
] as const;

/** The marks of the board, each beside its meaning. */
export function Legend() {
  return (
    <ul class="legend">
      {SAMPLES.map(({ name, view, draw }) => (
        <li key={name}>
          <svg class="marks" viewBox={view} aria-hidden="true">
            {draw()}
          </svg>
          {words.value.marks[name]}
        </li>
      ))}
    </ul>
  );
}
