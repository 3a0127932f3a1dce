"""`optimise` on fresh stand-ins for Eternity II: its score against time, memory and threads."""

import csv
import math
import statistics
from pathlib import Path

import families

from .answers import grid_score
from .bench import Bench
from .optimisers import PENS, Run, plot
from .process import common_output, require, run, run_weighed
from .table import Figures, print_header, print_row

CLUES = {"Start piece": 1, "Five clues": 5}
BOARDS = 6
# The same nodes are spent in each of these amounts of memory, on this many boards.
MEMORY_MIB = [8, 512]
MEMORY_BOARDS = 20
# A long run's score is reported at these shares of its time.
SHARES_OF_TIME = [1 / 300, 1 / 100, 1 / 30, 1 / 10, 1 / 3, 1]
LONG_RUNS = 3
# The picture of a long run shows this many of the highest scores.
PLOTTED_EDGES = 30


def stand_in(bench: Bench, clues: int) -> Path:
    return bench.write("stand-in", families.eternity(clues, str(bench.seed())))


def optimiser(bench: Bench, *flags: str, threads: int = 2) -> list[str]:
    return [bench.solveur, "optimise", f"--threads={threads}", f"--seed={bench.run_seed}", *flags]


def scores_by_budget(bench: Bench, budgets: list[float], boards: int) -> None:
    title = f"Matched edges of 480, two threads: mean (least-most) of {boards} fresh stand-ins"
    print_header(title, ["Budget", *CLUES, "Peak memory"])
    for seconds in (seconds for seconds in budgets if bench.wants(f"eternity/{seconds:g}s")):
        cells, peaks = [], []
        for clues in CLUES.values():
            scores = []
            for _ in range(boards):
                board = stand_in(bench, clues)
                done, peak = run_weighed(optimiser(bench, f"--time-limit={seconds:g}"), board)
                scores.append(grid_score(board.read_text(), done.output)[0])
                peaks.append(peak)
            cells.append(f"{statistics.mean(scores):.1f} ({min(scores)}-{max(scores)})")
        print_row([f"{seconds:,g} s", *cells, f"{max(peaks):.0f} MiB"])


def threads(bench: Bench) -> None:
    """A budget of nodes gives one board on any number of threads, so only the time differs."""
    board, limit = stand_in(bench, 1), f"--node-limit={bench.pick('4e8', '2e6')}"
    one, two = (run(optimiser(bench, limit, threads=count), board) for count in (1, 2))
    matched, _ = grid_score(board.read_text(), common_output([one, two]))
    table = Figures("Two threads against one, on the clock")
    table.speedup(f"The same board of {matched} edges", two.wall, one.wall)


def measure(bench: Bench) -> None:
    scores_by_budget(bench, bench.pick([1, 10], [0.05]), bench.seeds or bench.pick(BOARDS, 1))
    if bench.wants("eternity/threads"):
        threads(bench)


def measure_memory(bench: Bench) -> None:
    """Shows what little memory costs, on the same boards and with the same nodes."""
    nodes, boards = bench.pick("1e9", "1e6"), max(2, bench.seeds or bench.pick(MEMORY_BOARDS, 2))
    scores: dict[int, list[int]] = {mib: [] for mib in MEMORY_MIB}
    for _ in range(boards):
        board = stand_in(bench, CLUES["Five clues"])
        for mib, found in scores.items():
            done = run(optimiser(bench, f"--node-limit={nodes}", f"--memory={mib}"), board)
            found.append(grid_score(board.read_text(), done.output)[0])
    title = f"Matched edges of 480 after {nodes} nodes, on {boards} stand-ins with five clues"
    print_header(title, ["Memory", "Mean", "Standard error", "Best"])
    for mib, found in scores.items():
        error = statistics.stdev(found) / math.sqrt(boards)
        print_row([f"{mib} MiB", f"{statistics.mean(found):.2f}", f"{error:.2f}", str(max(found))])


def traced_run(bench: Bench, seconds: float) -> tuple[Run, float]:
    """Returns one run with its curve of score against time, and its peak memory in MiB."""
    board, trace = stand_in(bench, CLUES["Five clues"]), bench.folder / "long.csv"
    command = optimiser(bench, f"--time-limit={seconds:g}", f"--trace={trace}")
    done, peak = run_weighed(command, board)
    matched, edges = grid_score(board.read_text(), done.output)
    rows = csv.DictReader(trace.read_text().splitlines())
    curve = [(float(row["seconds"]), int(row["matched"])) for row in rows]
    require(curve[-1][1] == matched, f"a trace ends at {curve[-1][1]} edges, not at {matched}")
    return Run(matched, edges, curve), peak


def measure_long(bench: Bench) -> None:
    """Prints the score of each long run as time passes, and draws the first three curves."""
    seconds = bench.pick(60 * (bench.minutes or 30), 0.05)
    moments = [share * seconds for share in SHARES_OF_TIME]
    title = "Matched edges of 480 during one run, with five clues and two threads"
    print_header(title, ["Run", *(f"{moment:,.4g} s" for moment in moments), "Peak memory"])
    runs: dict[str, Run] = {}
    for number in range(1, 1 + (bench.seeds or bench.pick(LONG_RUNS, 1))):
        done, peak = traced_run(bench, seconds)
        earlier = [
            max((score for time, score in done.curve if time <= moment), default=0)
            for moment in moments[:-1]
        ]
        print_row([str(number), *map(str, [*earlier, done.matched]), f"{peak:.0f} MiB"])
        if len(runs) < len(PENS):
            runs[f"run {number}"] = done
        picture = plot("Matched edges with five clues", runs, PLOTTED_EDGES)
        (bench.pictures / "long-run.svg").write_text(picture)
