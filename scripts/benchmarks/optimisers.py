#!/usr/bin/env python3
"""Compare the optimisers with each other and with backtracking, on one thread.

Prints Markdown tables, and plots score against time. The referee checks every board.
"""

import argparse
import csv
import html
import itertools
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent.parent

METHODS = {
    "beam": ["--method", "beam"],
    "anneal": ["--method", "anneal"],
    "genetic": ["--method", "genetic"],
}
CROSSOVER = {"with": METHODS["genetic"], "without": [*METHODS["genetic"], "--no-crossover"]}
CROSSOVER_SECONDS = 1
CROSSOVER_RUNS_PER_SEED = 4
# A colour and a dash pattern each, so that the plot also reads in grey.
PENS = [("#0072b2", "none"), ("#d55e00", "9 4"), ("#009e73", "2 3")]
SCORE_RUNS = [("beam", 10), ("beam", 60), *((name, 15) for name in list(METHODS)[1:])]
# Side, inner colours, rim colours. The large ones are those of the META'10 contest.
LARGE_BOARDS = [(10, 10, 4), (12, 12, 4), (14, 15, 5), (16, 17, 5)]
WIDE_BOARD = (32, 22, 6)
SMALL_BOARDS = [(4, 4, 2), (5, 5, 3), (6, 6, 3), (7, 6, 3)]
SMALL_SECONDS = 5

Curve = list[tuple[float, int]]


@dataclass(frozen=True)
class Run:
    matched: int
    edges: int
    curve: Curve


@dataclass(frozen=True)
class Bench:
    solveur: str
    folder: Path
    seeds: range
    scale: float

    def generate(self, side: int, colours: int, rim_colours: int, seed: int = 1) -> Path:
        path = self.folder / f"{side}x{side}.txt"
        words = f"--size {path.stem} --colours {colours} --rim-colours {rim_colours} --seed {seed}"
        path.write_text(output_of([self.solveur, "generate", "squares", *words.split()]))
        return path

    def limits(self, seconds: float) -> list[str]:
        return ["--threads", "1", "--time-limit", str(seconds * self.scale)]

    def referee(self, board: Path, answer: str) -> tuple[int, int]:
        """Returns the matched edges and all the edges of an answer, which must be legal."""
        filled = self.folder / "answer"
        filled.write_text(answer)
        command = [sys.executable, str(SCRIPTS / "referee.py"), "judge-squares"]
        verdict = output_of([*command, str(board), str(filled)], statuses=(0, 1))
        if not verdict.endswith("edges match\n"):
            sys.exit(f"the referee refuses an answer to {board}")
        matched, edges = verdict.split()[0].split("/")
        return int(matched), int(edges)

    def optimise(self, board: Path, method: Sequence[str], seconds: float, seed: int) -> Run:
        trace = self.folder / "trace"
        flags = [*method, *self.limits(seconds), f"--seed={seed}", f"--trace={trace}"]
        answer = output_of([self.solveur, "optimise", *flags, str(board)])
        matched, edges = self.referee(board, answer)
        rows = csv.DictReader(trace.read_text().splitlines())
        curve = [(float(row["seconds"]), int(row["matched"])) for row in rows]
        if curve[-1][1] != matched:
            sys.exit(f"a run claims {curve[-1][1]} edges on {board}, and has {matched}")
        return Run(matched, edges, curve)

    def seconds_to_perfect(self, board: Path, command: Sequence[str]) -> float:
        """The time includes start-up, and is infinite if the limit comes first."""
        started = time.perf_counter()
        answer = output_of(
            [self.solveur, *command, *self.limits(SMALL_SECONDS), str(board)], statuses=(0, 3)
        )
        seconds = time.perf_counter() - started
        if answer == "limite atteinte.\n":
            return math.inf
        matched, edges = self.referee(board, answer)
        return seconds if matched == edges else math.inf


def output_of(command: Sequence[str], statuses: Sequence[int] = (0,)) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(command)}: status {done.returncode}\n{done.stderr}")
    return done.stdout


def print_row(cells: Iterable[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(title: str, cells: Sequence[str]) -> None:
    print(f"\n{title}\n")
    print_row(cells)
    print_row("---" for _ in cells)


def small_boards(bench: Bench) -> None:
    commands = {"backtracking (solve)": ["solve"]} | {
        name: ["optimise", *flags, "--seed=1"] for name, flags in METHODS.items()
    }
    limit = SMALL_SECONDS * bench.scale
    title = f"Median time to a perfect board, and boards finished within {limit:g} s"
    print_header(title, ["Method", *(f"{n}x{n}, {k}+{b} colours" for n, k, b in SMALL_BOARDS)])
    for name, command in commands.items():
        cells = [name]
        for shape in SMALL_BOARDS:
            boards = (bench.generate(*shape, seed) for seed in bench.seeds)
            times = [bench.seconds_to_perfect(board, command) for board in boards]
            median = statistics.median(times)
            shown = f"{1000 * median:.0f} ms" if math.isfinite(median) else f"over {limit:g} s"
            cells.append(f"{shown} ({sum(map(math.isfinite, times))}/{len(times)})")
        print_row(cells)


def large_boards(bench: Bench, boards: Sequence[Path]) -> dict[str, Run]:
    """Prints the scores, and returns each method's first median run on the last board."""
    title = f"Matched edges: median (least-most) of {len(bench.seeds)} seeds"
    print_header(title, ["Method and time", *(board.stem for board in boards)])
    medians: dict[str, Run] = {}
    for method, seconds in SCORE_RUNS:
        cells = [f"{method}, {seconds * bench.scale:g} s"]
        for board in boards:
            runs = [bench.optimise(board, METHODS[method], seconds, seed) for seed in bench.seeds]
            runs.sort(key=lambda run: run.matched)
            median = runs[(len(runs) - 1) // 2]
            cells.append(f"{median.matched} ({runs[0].matched}-{runs[-1].matched})")
        medians.setdefault(method, median)
        print_row(cells)
    return medians


def crossover(bench: Bench, boards: Sequence[Path]) -> None:
    """The gain is smaller than the spread of the seeds, so this takes the mean of many runs."""
    seeds = range(CROSSOVER_RUNS_PER_SEED * len(bench.seeds))
    seconds = CROSSOVER_SECONDS * bench.scale
    title = f"genetic, {seconds:g} s: mean matched edges of {len(seeds)} seeds, and standard error"
    print_header(title, ["Crossover", *(board.stem for board in boards)])
    scores: dict[tuple[str, Path], list[int]] = defaultdict(list)
    # The two take turns, so that a change in the machine's speed falls on both.
    for board, seed, (name, method) in itertools.product(boards, seeds, CROSSOVER.items()):
        scores[name, board].append(bench.optimise(board, method, CROSSOVER_SECONDS, seed).matched)

    def summary(runs: list[int]) -> str:
        return f"{statistics.mean(runs):.1f} ± {statistics.stdev(runs) / math.sqrt(len(runs)):.1f}"

    for name in CROSSOVER:
        print_row([name, *(summary(scores[name, board]) for board in boards)])


def plot(title: str, runs: dict[str, Run], shown_edges: int | None = None) -> str:
    """An SVG of the best score so far, against time on a logarithmic axis.

    The other axis covers the `shown_edges` highest scores, or else about a fifth of all scores.
    """
    left, right, top, bottom = 60, 700, 40, 360
    edges = max(run.edges for run in runs.values())
    tick = max(1, shown_edges // 5 if shown_edges else round(edges / 24))
    lowest = edges - 5 * tick
    first, last = -3, max(-2, *(math.log10(run.curve[-1][0]) for run in runs.values()))

    def x(seconds: float) -> float:
        power = math.log10(max(seconds, 10.0**first))
        return round(left + (right - left) * (power - first) / (last - first), 1)

    def y(matched: int) -> float:
        return round(bottom - (bottom - top) * (max(matched, lowest) - lowest) / (5 * tick), 1)

    def text(at_x: float, at_y: float, anchor: str, words: str) -> str:
        return f'<text x="{at_x}" y="{at_y}" text-anchor="{anchor}">{html.escape(words)}</text>'

    def line(path: str, colour: str = "#dddddd", dashes: str = "none", width: int = 1) -> str:
        pen = f'stroke="{colour}" stroke-dasharray="{dashes}" stroke-width="{width}"'
        return f'<path d="{path}" fill="none" {pen}/>'

    parts = ['<rect width="720" height="400" fill="white"/>', text(left, 22, "start", title)]
    for matched in range(lowest, edges + 1, tick):
        parts.append(line(f"M{left} {y(matched)}H{right}"))
        parts.append(text(left - 8, y(matched) + 4, "end", str(matched)))
    for seconds in (10.0**power for power in range(first, math.floor(last + 0.01) + 1)):
        parts.append(line(f"M{x(seconds)} {top}V{bottom}"))
        parts.append(text(x(seconds), bottom + 20, "middle", f"{seconds:g} s"))
    for rank, (name, run) in enumerate(runs.items()):
        steps = "".join(f"H{x(seconds)}V{y(matched)}" for seconds, matched in run.curve)
        key = bottom - 20 * (len(runs) - rank)
        parts.append(line(f"M{left} {bottom}{steps}M{right - 240} {key}h36", *PENS[rank], 2))
        parts.append(text(right - 196, key + 4, "start", f"{name}: {run.matched}"))
    head = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 400"'
    return "\n".join([f'<svg {head} font-family="sans-serif" font-size="13">', *parts, "</svg>\n"])


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solveur", default=str(SCRIPTS.parent / "target/release/solveur"))
    parser.add_argument("--boards", type=Path, help="folder of large grids (default: generated)")
    parser.add_argument("--seeds", type=int, default=5, help="runs in each cell")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every time limit")
    parser.add_argument("--only", choices=["small", "large", "crossover"], help="one table")
    parser.add_argument("--plot", type=Path, help="SVG to write, for the last large board")
    options = parser.parse_args(words)
    if options.seeds < 1 or options.scale <= 0:
        parser.error("--seeds and --scale must be above 0")
    boards = sorted(options.boards.glob("*.txt")) if options.boards else []
    if options.boards and not boards:
        parser.error(f"no .txt file in {options.boards}")

    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.solveur, Path(folder), range(1, options.seeds + 1), options.scale)
        if options.only in (None, "small"):
            small_boards(bench)
        boards = boards or [bench.generate(*shape) for shape in LARGE_BOARDS]
        if options.only in (None, "crossover"):
            crossover(bench, [*boards[-2:], bench.generate(*WIDE_BOARD)])
        if options.only in (None, "large"):
            medians = large_boards(bench, boards)
            if options.plot:
                options.plot.write_text(plot(f"Matched edges on {boards[-1].stem}", medians))


if __name__ == "__main__":
    main()
