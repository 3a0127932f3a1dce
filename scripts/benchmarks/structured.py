"""Puzzles with structure: the share answered in a second, and a race against CP-SAT."""

import importlib.util
import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass

import cpsat
import families
import referee

from . import trial
from .answers import check_solution
from .bench import ROOT, Bench
from .process import require
from .table import duration, print_header, print_row

SAMPLES = ROOT / "tests/samples/structured"
SOLVED, IMPOSSIBLE, UNKNOWN = "solved", "impossible", "unknown"
# The verdict of this sample is not known. Those of the others are CP-SAT's, or due to planting.
OPEN_SAMPLE = "tri16-three-kinds"
RACE_SECONDS = 5


@dataclass(frozen=True)
class Problem:
    # The words that make it again, after `scripts/families.py`, or the name of a sample.
    name: str
    text: str
    truth: str


def draw(bench: Bench, family: families.Family) -> Iterator[Problem]:
    truth = SOLVED if family.name.endswith("planted") else UNKNOWN
    for size in family.sizes.split()[: bench.pick(None, 1)]:
        for index in range(bench.seeds or bench.pick(3, 1)):
            seed = f"{bench.run_seed}.{index}"
            text = families.make(family.name, size, seed)
            yield Problem(f"{family.name} {size} {seed}", text, truth)


def samples() -> Iterator[Problem]:
    for path in sorted(SAMPLES.glob("*.txt")):
        truth = SOLVED if path.stem.endswith("planted") else IMPOSSIBLE
        if path.stem != OPEN_SAMPLE:
            yield Problem(path.name, path.read_text(), truth)


def groups(bench: Bench, *names: str) -> dict[str, dict[str, list[Problem]]]:
    """The problems of the selected rows, by group and family."""
    found = {}
    for group in names:
        if group == "samples":
            rows = {problem.name: [problem] for problem in samples()}
            rows = {name: row for name, row in rows.items() if bench.wants(f"{group}/{name}")}
        else:
            wanted = [f for f in families.GROUPS[group] if bench.wants(f"{group}/{f.name}")]
            rows = {family.name: list(draw(bench, family)) for family in wanted}
        if rows:
            found[group] = rows
    return found


def answer(bench: Bench, problem: Problem, limit: float) -> tuple[str, float]:
    """solveur's verdict and CPU time, which is infinite if there is no verdict."""
    done = trial.answered(bench, bench.write("structured", problem.text), limit)
    if not done:
        return UNKNOWN, math.inf
    verdict = IMPOSSIBLE if done.output.strip() == referee.NO_SOLUTION else SOLVED
    if verdict == SOLVED:
        check_solution(problem.text, done.output)
    require(problem.truth in (verdict, UNKNOWN), f"{problem.name} is called {verdict}")
    return verdict, done.cpu


def share(bench: Bench, *names: str) -> None:
    limit = bench.pick(1, 0.05)
    for group, rows in groups(bench, *names).items():
        title = f"Structured puzzles, {group}: answered within {limit:g} s"
        print_header(title, ["Family", "Answered", "Unsolvable", "Median", "Most"])
        results: dict[str, tuple[str, float]] = {}
        for name, problems in rows.items():
            row = {problem.name: answer(bench, problem, limit) for problem in problems}
            print_row([name, *summary(list(row.values()))])
            results |= row
        print_row(["All", *summary(list(results.values()))])
        slow = {name: seconds for name, (_, seconds) in results.items() if seconds > limit / 4}
        if slow and not bench.quick:
            print("\nThe slow ones, as `scripts/families.py` takes them:\n")
            for name, seconds in slow.items():
                print(f"    {name}  # {duration(seconds)}", flush=True)


def summary(results: list[tuple[str, float]]) -> list[str]:
    times = [seconds for _, seconds in results]
    answered = sum(map(math.isfinite, times))
    return [
        f"{answered} of {len(times)}",
        str(sum(verdict == IMPOSSIBLE for verdict, _ in results)),
        duration(statistics.median(times)),
        duration(max(times)),
    ]


def measure(bench: Bench) -> None:
    share(bench, "samples", "main", "extra")


def measure_held_out(bench: Bench) -> None:
    share(bench, "held-out")


def measure_joined(bench: Bench) -> None:
    """Most of these have no solution, and only a coarse form of two classes shows that quickly."""
    name, limit = "joined-families", bench.pick(1, 0.05)
    title = f"Two families of 6 rows, joined by a few pieces: answered within {limit:g} s"
    print_header(title, ["Family", "Answered", "Unsolvable", "Median", "Most"])
    seeds = [f"{bench.run_seed}.{index}" for index in range(bench.seeds or bench.pick(200, 2))]
    problems = [Problem(f"{name} 6 {s}", families.make(name, "6", s), UNKNOWN) for s in seeds]
    print_row([name, *summary([answer(bench, problem, limit) for problem in problems])])


def race_one(bench: Bench, problem: Problem, limit: float) -> tuple[str, float, float]:
    """Our verdict and time, and CP-SAT's time."""
    ours, seconds = answer(bench, problem, limit)
    # The referee has checked a solution, so CP-SAT only needs the time to get there first.
    theirs, their_seconds = cpsat.solve(problem.text, seconds if ours == SOLVED else limit)
    agree = ours == theirs or UNKNOWN in (ours, theirs)
    require(agree, f"{problem.name}: solveur says {ours}, and CP-SAT {theirs}")
    return ours, seconds, math.inf if theirs == UNKNOWN else their_seconds


def race(bench: Bench) -> None:
    require(importlib.util.find_spec("ortools") is not None, "cpsat needs: pip install ortools")
    limit = bench.pick(RACE_SECONDS, 0.05)
    columns = ["Group", "Problems", "solveur first", "CP-SAT first", "Refutations confirmed"]
    print_header(f"Against CP-SAT, with {limit:g} s each", columns)
    lost = []
    for group, rows in groups(bench, "samples", *families.GROUPS).items():
        problems = [problem for row in rows.values() for problem in row][:: bench.pick(1, 4)]
        results = {problem.name: race_one(bench, problem, limit) for problem in problems}
        won = sum(ours < theirs for _, ours, theirs in results.values())
        losses = [(name, a, b) for name, (_, a, b) in results.items() if b < a]
        refuted = [theirs for verdict, _, theirs in results.values() if verdict == IMPOSSIBLE]
        confirmed = f"{sum(map(math.isfinite, refuted))} of {len(refuted)}"
        print_row([group, str(len(results)), str(won), str(len(losses)), confirmed])
        lost += losses
    if lost:
        print("\nCP-SAT is first on:\n")
    for name, ours, theirs in lost:
        print(f"    {name}  # {duration(ours)} against {duration(theirs)}")
