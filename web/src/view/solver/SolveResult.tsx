import type { SolveJob } from "../../state/jobs/solve";
import { words } from "../../text";

export function SolveResult({ job }: { job: SolveJob }) {
  const [w, outcome] = [words.value, job.outcome.value];
  if (outcome?.kind !== "impossible") return <h2>{outcome ? w.stopped : w.searching}</h2>;
  return (
    <div role="alert">
      <h2 lang="fr">pas de solution.</h2>
      <p class="reason">{outcome.reason}.</p>
    </div>
  );
}
