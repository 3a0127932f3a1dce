"""One process for each small problem, as a contest judge runs a program."""

import statistics
import subprocess

from .answers import SOLVED, verdicts
from .bench import ROOT, Bench
from .process import require, run
from .streams import draw
from .table import Figures


def measure(bench: Bench) -> None:
    """Give --solveur the binary of scripts/install, which is linked to start quickly."""
    textbook = str(bench.folder / "algorithm1-O2")
    source = ROOT / "scripts/yardsticks/algorithm1.c"
    subprocess.run(["cc", "-O2", "-o", textbook, str(source)], check=True)

    problems = draw(bench, 3, 10, bench.pick(400, 4), ["planted"])
    times: dict[str, list[float]] = {bench.solveur: [], textbook: []}
    for problem in problems:
        path = bench.write("one-problem", problem)
        for program, seconds in times.items():
            done = run([program], path)
            require(verdicts(problem, done.output) == [SOLVED], f"{program} finds no solution")
            seconds.append(done.cpu)
    ours, theirs = (statistics.median(seconds) for seconds in times.values())
    table = Figures("Start-up: median CPU time of a whole process")
    table.speedup("One problem of 3 rows, against `algorithm1` built with `cc -O2`", ours, theirs)
