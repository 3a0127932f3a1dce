import { Flag, Hash, Lightbulb, Square, TrendingUp, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { CountJob, count } from "../../state/jobs/count";
import { closeJob, currentJob, type Job } from "../../state/jobs/job";
import { OptimiseJob, prepareOptimise } from "../../state/jobs/optimise";
import { finish, hint, SolveJob } from "../../state/jobs/solve";
import { isSolved } from "../../state/selection";
import { words } from "../../text";
import { Button } from "../Button";
import { Failure } from "../Failure";
import { CountResult } from "./CountResult";
import { OptimiseResult } from "./OptimiseResult";
import { SolveResult } from "./SolveResult";

export function Solver() {
  const [w, job] = [words.value, currentJob.value];
  return (
    <section class="solver" aria-label={w.solver}>
      <div class="actions">
        <Button
          look="primary"
          icon={Lightbulb}
          label={w.hint}
          shortcut="H"
          disabled={isSolved.value}
          onClick={hint}
        />
        <Button icon={Flag} label={w.finish} disabled={isSolved.value} onClick={finish} />
        <Button
          icon={Hash}
          label={w.count}
          onClick={() => count(job instanceof CountJob ? job.start : undefined)}
        />
        <Button
          icon={TrendingUp}
          label={w.optimise}
          disabled={isSolved.value}
          onClick={prepareOptimise}
        />
      </div>
      {job && <JobCard job={job} />}
    </section>
  );
}

function JobCard({ job }: { job: Job }) {
  const card = useRef<HTMLDivElement>(null);
  // On a phone the card may end below the screen, and Stop with it.
  useEffect(() => {
    const observer = new ResizeObserver(() => card.current?.scrollIntoView({ block: "nearest" }));
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="job card" data-testid="job" aria-busy={job.running.value > 0} ref={card}>
      {job instanceof SolveJob && <SolveResult job={job} />}
      {job instanceof CountJob && <CountResult job={job} />}
      {job instanceof OptimiseJob && <OptimiseResult job={job} />}
      {job.failure.value && <Failure text={job.failure.value} />}
      {job.running.value > 0 && <Progress job={job} />}
      <Button look="icon" icon={X} label={words.value.close} onClick={closeJob} />
    </div>
  );
}

function Progress({ job }: { job: Job }) {
  const seconds = job.elapsed.value;
  const share = job instanceof OptimiseJob ? { value: seconds / job.seconds } : {};
  return (
    <div class="progress">
      <div>
        <progress aria-label={words.value.searching} {...share} />
        <small data-testid="effort" data-nodes={job.nodes.value}>
          {words.value.effort(Math.floor(seconds), job.nodes.value)}
        </small>
      </div>
      <Button icon={Square} label={words.value.stop} onClick={() => job.stop()} />
    </div>
  );
}
