import { ChevronLeft, ChevronRight } from "lucide-preact";
import { type CountJob, count } from "../../state/jobs/count";
import { words } from "../../text";
import { Button } from "../Button";
import { Checkbox } from "../fields";

export function CountResult({ job }: { job: CountJob }) {
  const [w, shown] = [words.value, job.shown.value];
  return (
    <>
      <h2 data-testid="count" aria-live="polite">
        {w.solutions(job.found.value, job.isExact.value)}
      </h2>
      {job.wasStopped.value && !job.isExact.value && <p role="status">{w.countStopped}</p>}
      <Checkbox
        label={w.upToRotation}
        value={job.upToRotation}
        onChange={(value) => count(job.start, value)}
      />
      {job.solutions.value.length > 0 && (
        <div class="stepper">
          <Button
            look="icon"
            icon={ChevronLeft}
            label={w.previous}
            disabled={shown <= 0}
            onClick={() => job.show(shown - 1)}
          />
          <span role="status">{shown < 0 ? w.stepThrough : w.solutionNumber(shown + 1)}</span>
          <Button
            look="icon"
            icon={ChevronRight}
            label={w.next}
            disabled={!job.hasNext.value}
            onClick={() => job.show(shown + 1)}
          />
        </div>
      )}
    </>
  );
}
