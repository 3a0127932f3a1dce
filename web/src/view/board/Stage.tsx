import { useSignalEffect } from "@preact/signals";
import { ZoomIn, ZoomOut } from "lucide-preact";
import { cellElement } from "../../input/focus";
import { extent } from "../../model/geometry";
import { board } from "../../state/history";
import { hintedCell } from "../../state/jobs/solve";
import { perGame } from "../../state/scoped";
import { deselect, isSolved } from "../../state/selection";
import { words } from "../../text";
import { Button } from "../Button";
import { Cells } from "./Cells";
import { Frame } from "./Frame";
import { Marks, Target } from "./Marks";

/** Zooming stops where about this many cells fill the stage. */
const FEWEST_ACROSS = 5;
const ZOOM_STEP = 1.5;

const zoom = perGame(1);

/** The board, as large as there is room for, and scrolled when it is zoomed. */
export function Stage() {
  useSignalEffect(() => {
    const cell = hintedCell.value;
    if (cell !== null) cellElement(cell)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  const [width, height] = extent(board.value);
  const canZoomIn = Math.max(width, height) / (zoom.value * ZOOM_STEP) >= FEWEST_ACROSS;
  const style = { "--width": width, "--height": height, "--zoom": zoom.value };
  return (
    <section class="stage" aria-label={words.value.board}>
      {/* biome-ignore lint/a11y: Escape does the same from the keyboard */}
      <div class="viewport" onClick={(event) => event.target === event.currentTarget && deselect()}>
        <div class={`board ${board.value.shape}`} data-solved={isSolved.value} style={style}>
          <Frame />
          <Cells />
          <Marks />
          <Target />
        </div>
      </div>
      {(canZoomIn || zoom.value > 1) && (
        <div class="zoom">
          <Button
            look="icon"
            icon={ZoomOut}
            label={words.value.zoomOut}
            disabled={zoom.value === 1}
            onClick={() => (zoom.value /= ZOOM_STEP)}
          />
          <Button
            look="icon"
            icon={ZoomIn}
            label={words.value.zoomIn}
            disabled={!canZoomIn}
            onClick={() => (zoom.value *= ZOOM_STEP)}
          />
        </div>
      )}
    </section>
  );
}
