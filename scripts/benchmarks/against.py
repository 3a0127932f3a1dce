"""Two builds on the same fresh problems, in turns, so that a slow spell hits both."""

import math
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import families
import referee

from .answers import GAVE_UP, check_solution, repeated
from .bench import Bench, grid, pyramid
from .process import Run, require, run
from .streams import MIXED, draw
from .table import duration, print_header, print_row, rounded

# A row draws problems for this long, and at least one.
ROW_SECONDS = 1.5
# A problem that takes the other build longer is drawn again, as seeds differ a hundredfold.
MAX_SECONDS = 1.0
# The referee is slow, so it reads only outputs up to this size.
MAX_REFEREED_BYTES = 300_000

Source = Callable[[Bench], Path]
Check = Callable[[Path, Run, Run], None]


def same_output(_: Path, ours: Run, theirs: Run) -> None:
    require(ours.output == theirs.output, "the two builds print different results")


def same_verdicts(source: Path, ours: Run, theirs: Run) -> None:
    """Builds may choose different solutions."""
    refuted = [
        [a.strip() == referee.NO_SOLUTION for a in r.output.split("\n\n")] for r in (ours, theirs)
    ]
    require(refuted[0] == refuted[1], "the two builds give different verdicts")
    require(GAVE_UP not in ours.output, "a problem is given up")
    if refuted[0] == [False] and len(ours.output) <= MAX_REFEREED_BYTES:
        check_solution(source.read_text(), ours.output)


def legal_board(source: Path, ours: Run, _: Run) -> None:
    referee.grid_score(source.read_text(), ours.output)


def solved_or_given_up(source: Path, ours: Run, _: Run) -> None:
    if GAVE_UP not in ours.output:
        check_solution(source.read_text(), ours.output)


@dataclass(frozen=True)
class Row:
    name: str
    work: str
    source: Source
    command: str = "solve --threads=1"
    check: Check = same_verdicts
    max_seconds: float = MAX_SECONDS
    statuses: tuple[int, ...] = (0,)


def stream(rows: int, values: int, count: int, repeats: int, is_mixed: bool = True) -> Source:
    def source(bench: Bench) -> Path:
        kinds = MIXED if is_mixed else ["random"]
        text = "\n".join(draw(bench, rows, values, bench.pick(count, 1), kinds))
        return bench.write("stream", repeated(text, bench.pick(repeats, 1)))

    return source


def generated(recipe: str) -> Source:
    return lambda bench: bench.generate(recipe)


def stand_in(bench: Bench) -> Path:
    return bench.write("stand-in", families.eternity(1, str(bench.seed())))


def counting(name: str, work: str, source: Source, max_seconds: float = MAX_SECONDS) -> Row:
    command = "solve --threads=1 --count"
    return Row(f"count-{name}", f"`--count`, {work}", source, command, same_output, max_seconds)


def rows(bench: Bench) -> Iterator[Row]:
    small = stream(3, 10, 1000, 50)
    yield Row("stream-3", "Mixed stream, 3 rows of 10 values", small)
    yield Row("stream-4", "Mixed stream, 4 rows of 14", stream(4, 14, 1000, 10))
    yield Row("stream-5", "Mixed stream, 5 rows of 15", stream(5, 15, 200, 1))
    yield Row("stream-6", "Random stream, 6 rows of 22", stream(6, 22, 12, 1, is_mixed=False))
    grids = generated(f"{grid(4, 5)} --count {bench.pick(5000, 5)}")
    yield Row("stream-grids", "Stream of 4x4 grids, 5 colours", grids)
    yield Row("validate", "`validate`, 3 rows", small, "validate", same_output)
    command = f"generate {pyramid(3, 10)} --count {bench.pick(200_000, 5)} --seed {bench.seed()}"
    yield Row("generate", "`generate`, 3 rows", stand_in, command, same_output)

    if bench.boards:
        owen = bench.boards / "08x05.txt"
        yield counting("owen", "Owen's 8x5", lambda _: owen, math.inf)
    planted = [("6x6", 5, 3), ("12x12", 21, 7), ("14x14", 27, 8), ("16x16", 33, 9)]
    for sides, inner, frame in bench.pick(planted, [("5x5", 5, 3)]):
        recipe = f"squares --size {sides} --colours {inner} --rim-colours {frame}"
        yield counting(sides, f"{sides} with {inner}+{frame} colours", generated(recipe))

    for size, values, count in bench.pick(
        [(30, 16, 100), (100, 36, 5), (700, 36, 1)], [(30, 16, 1)]
    ):
        recipe = f"{pyramid(size, values)} --count {count}"
        yield Row(f"large-{size}", f"{size} rows of {values} values", generated(recipe))
    for side, colours, count in bench.pick([(40, 4, 2), (30, 100, 50)], [(30, 100, 1)]):
        recipe = f"{grid(side, colours)} --count {count}"
        yield Row(f"easy-{side}", f"{side}x{side} with {colours} colours", generated(recipe))
    for size, values in bench.pick([(7, 20), (7, 36), (9, 22), (12, 26), (16, 30)], []):
        work = f"Planted, {size} rows of {values}"
        yield Row(f"frontier-{size}x{values}", work, generated(pyramid(size, values)))
    if not bench.quick:
        yield Row("frontier-grid", "Planted 10x10 with 5 colours", generated(grid(10, 5)))

    for method in "beam", "anneal", "genetic":
        nodes = bench.pick("1e7", "1e4")
        command = f"optimise --threads=1 --method={method} --seed=1 --node-limit={nodes}"
        work = f"`optimise`, {method}, {nodes} nodes"
        yield Row(f"optimise-{method}", work, stand_in, command, legal_board, math.inf)

    # Equal nodes buy beams of about equal width, so these rows compare the cost of a state.
    nodes = bench.pick("1e8", "1e5")
    command = f"optimise --threads=1 --seed=1 --node-limit={nodes}"
    work = f"The beam on a stand-in for Eternity II, {nodes} nodes"
    yield Row("beam-grid", work, stand_in, command, legal_board, math.inf)
    command, source = f"solve --threads=1 --node-limit={nodes}", generated(pyramid(12, 32))
    work = f"The beam on 12 rows of 32 values, {nodes} nodes"
    yield Row("beam-pyramid", work, source, command, solved_or_given_up, math.inf, (0, 3))


def pair(bench: Bench, row: Row, other: str) -> tuple[float, float] | None:
    """Our time and theirs on one fresh input: the better of two runs, in the order ABBA."""
    source, words = row.source(bench), row.command.split()
    theirs = [run([other, *words], source, row.max_seconds, row.statuses)]
    if theirs[0].was_cut:
        return None
    limit = 30 * row.max_seconds
    ours = [run([bench.solveur, *words], source, limit, row.statuses) for _ in range(2)]
    require(
        not any(done.was_cut for done in ours),
        f"{row.name}: no answer to\n{source.read_text()[:2000]}",
    )
    theirs.append(run([other, *words], source, statuses=row.statuses))
    row.check(source, ours[0], theirs[0])
    return min(done.cpu for done in ours), min(done.cpu for done in theirs)


def measure(bench: Bench, other: str, title: str) -> None:
    columns = ["Row", "Work", "Inputs", "This build", title, "Speed", "Least to most"]
    print_header(f"CPU time on one thread, against {title}", columns)
    for row in (row for row in rows(bench) if bench.wants(row.name)):
        bench.random.seed(f"{bench.run_seed} {row.name}")
        end = time.monotonic() + bench.pick(ROW_SECONDS, 0)
        pairs: list[tuple[float, float]] = []
        while len(pairs) < (bench.seeds or 1) or (not bench.seeds and time.monotonic() < end):
            pairs += filter(None, [pair(bench, row, other)])
        ours, theirs = (statistics.mean(times) for times in zip(*pairs, strict=True))
        ratios = [b / a for a, b in pairs]
        figures = [duration(ours), duration(theirs), f"{rounded(theirs / ours)}x"]
        spread = f"{rounded(min(ratios))} to {rounded(max(ratios))}"
        print_row([row.name, row.work, str(len(pairs)), *figures, spread])
