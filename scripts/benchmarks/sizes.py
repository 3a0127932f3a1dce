"""Large and hard problems: a cell is met when 9 of 10 fresh seeds are answered in time."""

import math
import statistics
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from . import trial
from .answers import GAVE_UP, check_planted
from .bench import Bench, grid, pyramid
from .process import require, run, run_weighed
from .table import Targets, duration

SEEDS = 10
BOTH = ("solvable", "random")
UNDER_ULIMIT = ["sh", "-c", 'ulimit -v 262144 && exec "$@"', "sh"]


@dataclass
class Cell:
    name: str
    recipe: str
    times: list[float] = field(default_factory=list)

    @property
    def failures(self) -> int:
        return self.times.count(math.inf)

    def is_settled(self, bench: Bench) -> bool:
        return self.failures >= 2 or len(self.times) >= bench.pick(SEEDS, 1)

    def try_a_seed(self, bench: Bench, limit: float) -> None:
        problem = bench.generate(self.recipe)
        self.times.append(trial.solveur(bench, problem, limit, "random" not in self.recipe))


def pyramids(
    rows: Iterable[int], values: Sequence[int], kinds: Sequence[str] = ("solvable",)
) -> list[Cell]:
    return [
        Cell(f"{r}x{v}" + " random" * (kind == "random"), pyramid(r, v, kind))
        for r in rows
        for v in values
        for kind in kinds
    ]


def report(bench: Bench, table: Targets, work: str, cells: Sequence[Cell], limit: float) -> None:
    times = [seconds for cell in cells for seconds in cell.times]
    solved = [seconds for seconds in times if seconds < math.inf]
    figure = f"{len(solved)} of {len(times)}"
    if solved:
        figure += f"; median {duration(statistics.median(solved))}, most {duration(max(solved))}"
    missed = [cell.name for cell in cells if cell.failures >= 2]
    if len(cells) > 1:
        work += f" ({len(cells)} cells)"
        figure += f"; fails {', '.join(missed)}" * bool(missed)
    is_open = not missed and not all(cell.is_settled(bench) for cell in cells)
    table.row(work, figure, f"{limit:g} s", None if is_open else not missed)


def groups() -> list[tuple[str, float, list[Cell]]]:
    """The work, the seconds allowed, and the cells that sample it."""
    few_values = pyramids([*range(1, 11), 12, 16, 25, 50, 150], [1, 2, 5, 9, 13, 16])
    few_rows = pyramids([2, 4, 5, 6], [3, 12, 16, 19, 22, 28, 36], BOTH)
    many_rows = pyramids([20, 21, 24, 30, 50, 100, 300], [36], BOTH)
    band = [(7, 20), (7, 36), (8, 20), (9, 22), (10, 24), (12, 26), (14, 28), (16, 30)]
    return [
        ("1 to 150 rows, up to 16 values", 1, few_values),
        ("Up to 6 rows, any values, random too", 1, few_rows),
        *((f"{r} rows, {v} values", 2, pyramids([r], [v])) for r, v in band),
        ("20 to 300 rows, 36 values, random too", 2, many_rows),
        *(
            (f"Squares, {side}x{side}, {colours} colours", 10, [Cell("", grid(side, colours))])
            for side, colours in [(10, 5), (40, 4), (30, 100)]
        ),
    ]


def giant(bench: Bench, rows: int, seeds: int, capped: bool) -> tuple[list[float], float, int]:
    """The sorted times, the peak in MiB, and how many seeds pass under the ulimit if tried."""
    times, peaks, survivors = [], [], 0
    for _ in range(seeds):
        problem = bench.generate(pyramid(rows, 36))
        done, peak = run_weighed(bench.solve("--time-limit=10"), problem, (0, 3))
        peaks.append(peak)
        if done.output.strip() == GAVE_UP:
            times.append(math.inf)
            continue
        times.append(done.cpu)
        check_planted(problem.read_text(), done.output)
        if capped:
            again = run([*UNDER_ULIMIT, *bench.solve()], problem, 10, (0, 2, 3))
            survivors += again.status == 0
            require(again.status != 0 or again.output == done.output, "ulimit changes the answer")
    return sorted(times), max(peaks), survivors


def giants(bench: Bench, table: Targets) -> None:
    # The referee needs ten seconds for 2,000 rows, hence the few seeds.
    for rows, seeds, scale in bench.pick([(1000, SEEDS, 1), (2000, 2, 5)], [(40, 1, 1)]):
        times, peak, survivors = giant(bench, rows, seeds, capped=scale == 1)
        work, needed = f"{rows:,} rows, 36 values", math.ceil(0.9 * seeds)
        in_time = sum(seconds <= scale for seconds in times)
        figure = f"{in_time} of {seeds}; median {duration(statistics.median(times))}"
        table.row(work, f"{figure}, most {duration(times[-1])}", f"{scale} s", in_time >= needed)
        table.row("Its peak memory", f"{peak:.0f} MiB", f"{150 * scale} MiB", peak <= 150 * scale)
        if scale == 1:
            figure = f"{survivors} of {seeds}"
            table.row("The same under `ulimit -v 262144`", figure, "solved", survivors >= needed)


def measure(bench: Bench) -> None:
    table = bench.targets(f"Sizes: problems answered in time, of {SEEDS} seeds a cell")
    for work, limit, all_cells in groups():
        cells = bench.pick(all_cells, all_cells[::9])
        for cell in cells:
            while not cell.is_settled(bench):
                cell.try_a_seed(bench, bench.pick(limit, 0.2))
        report(bench, table, work, cells, limit)
    giants(bench, table)


def measure_hard(bench: Bench) -> None:
    """The cell that has cost least goes next, so that one hard cell cannot starve the others."""
    table = bench.targets(f"Hard sizes (rows x values): problems solved in time, of {SEEDS} seeds")
    limit = bench.pick(60, 0.1)
    cells = pyramids([7], [22, 24, 26, 28, 32])
    cells += pyramids([8, 16], [36]) + pyramids([12], [30])
    last_start = time.monotonic() + 60 * bench.hard_minutes - 1.1 * limit
    while cells and time.monotonic() < last_start:
        cell = min(cells, key=lambda cell: sum(min(seconds, limit) for seconds in cell.times))
        cell.try_a_seed(bench, limit)
        if cell.is_settled(bench):
            cells.remove(cell)
            report(bench, table, cell.name, [cell], 60)
    for cell in cells:
        report(bench, table, cell.name, [cell], 60)
