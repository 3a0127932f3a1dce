import { Play } from "lucide-preact";
import { METHODS, type NoRim } from "../../engine/protocol";
import { board } from "../../state/history";
import { type OptimiseJob, optimise } from "../../state/jobs/optimise";
import { inspection, isSolved, occupants } from "../../state/selection";
import { OPTIMISE_SECONDS, optimiseMethod, optimiseSeconds } from "../../state/settings";
import { words } from "../../text";
import { cellName } from "../../text/describe";
import { Button } from "../Button";
import { Failure } from "../Failure";
import { Select } from "../fields";

const DURATIONS = { 10: "10 s", 60: "1 min", 600: "10 min", 3600: "1 h" };

export function OptimiseResult({ job }: { job: OptimiseJob }) {
  const [w, obstacle] = [words.value, job.obstacle.value];
  const best = job.scores.value.at(-1)?.matched;
  return (
    <>
      <h2 data-testid="best" aria-live="polite">
        {best === undefined ? headingWithoutBoard(job) : w.bestScore(best, inspection.value.edges)}
      </h2>
      {obstacle && <Failure text={describeObstacle(obstacle)} />}
      {best !== undefined && best <= job.toBeat && <p class="note">{w.notBeaten}</p>}
      {best !== undefined && <Curve job={job} />}
      {job.running.value === 0 && !obstacle && !isSolved.value && <Settings job={job} />}
    </>
  );
}

function headingWithoutBoard(job: OptimiseJob): string {
  const w = words.value;
  if (job.running.value > 0) return w.searching;
  if (job.obstacle.value) return w.noBoard;
  return job.wasStopped.value ? w.stopped : w.optimiseTitle;
}

function describeObstacle(obstacle: NoRim): string {
  if (obstacle.kind === "shortage") return words.value.rimShortage;
  const piece = occupants.value.get(obstacle.cell) ?? 0;
  return words.value.lockedOnRim(piece + 1, cellName(board.value, obstacle.cell));
}

function Settings({ job }: { job: OptimiseJob }) {
  const w = words.value;
  return (
    <div class="settings">
      <Select
        label={w.duration}
        choices={OPTIMISE_SECONDS}
        names={DURATIONS}
        value={optimiseSeconds.value}
        onChange={(seconds) => (optimiseSeconds.value = seconds)}
      />
      <Select
        label={w.method}
        choices={METHODS}
        names={w.methods}
        value={optimiseMethod.value}
        onChange={(method) => (optimiseMethod.value = method)}
      />
      <Button
        look="primary"
        icon={Play}
        label={job.hasStarted.value ? w.startAgain : w.start}
        onClick={optimise}
      />
    </div>
  );
}

/** The best score up to now. Each gain takes far longer than the last, so time is on a log scale. */
function Curve({ job }: { job: OptimiseJob }) {
  const [scores, seconds] = [job.scores.value, job.seconds];
  const now = Math.max(job.elapsed.value, scores.at(-1)?.seconds ?? 0);
  const [left, right, top, bottom] = [32, 296, 8, 72];
  const high = scores.at(-1)?.matched ?? 0;
  // The first boards are poor, and would flatten the rest.
  const low = Math.min(scores.find(({ matched }) => matched > 0.8 * high)?.matched ?? 0, high - 1);
  const log = (time: number) => Math.log1p(20 * Math.min(time, seconds));
  const x = (time: number) => left + ((right - left) * log(time)) / log(seconds);
  const y = (matched: number) =>
    bottom - ((bottom - top) * Math.max(0, matched - low)) / (high - low);
  const steps = scores.map((score) => `H${x(score.seconds)}V${y(score.matched)}`);
  const line = `M${left} ${bottom}${steps.join("")}H${x(now)}`;
  const ticks = [1, 10, 60, 600, 3600].filter((tick) => tick <= seconds);
  return (
    <svg class="curve" viewBox="0 0 300 88" role="img" aria-label={words.value.curve}>
      <path class="axis" d={`M${left} ${top}H${right}M${left} ${bottom}H${right}`} />
      <path class="area" d={`${line}V${bottom}Z`} />
      <path class="line" d={line} />
      <circle cx={x(now)} cy={top} r="3" />
      {[low, high].map((matched) => (
        <text key={matched} x={left - 5} y={y(matched) + 3}>
          {matched}
        </text>
      ))}
      {ticks.map((tick) => (
        <text key={tick} x={x(tick) + 4} y={bottom + 13}>
          {tick < 60 ? `${tick} s` : `${tick / 60} min`}
        </text>
      ))}
    </svg>
  );
}
