import type { SolveJob } from "../../state/jobs/solve";
import { language } from "../../state/settings";
import { words } from "../../text";

/** Why Hint or Finish has not changed the board. */
export function SolveResult({ job }: { job: SolveJob }) {
  const [w, outcome] = [words.value, job.outcome.value];
  if (outcome?.kind === "impossible") {
    return (
      <div role="alert">
        <h2 lang="fr">pas de solution.</h2>
        <p class="reason">{outcome.reason[language.value]}.</p>
      </div>
    );
  }
  if (job.failure.value) return null;
  // These searches have no time limit, so only memory can leave the outcome unknown.
  if (outcome) return <h2>{w.outOfMemory}</h2>;
  return <h2 aria-live="polite">{job.wasStopped.value ? w.stopped : w.searching}</h2>;
}
