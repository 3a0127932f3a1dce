"""Counts of puzzles with few kinds of piece, which the table of counts answers."""

from .bench import Bench, grid, pyramid
from .process import best_cpu, common_output, race, require, run
from .table import duration, print_header, print_row, rounded

# These are raced against another counter, if --counter names one.
RACED = [pyramid(4, 3), pyramid(5, 2), pyramid(5, 3), pyramid(7, 2), grid(6, 2)]
# Each of these should be counted within a second, whatever its seed.
SMALL = [pyramid(4, values) for values in (2, 3, 4)] + [pyramid(rows, 2) for rows in (6, 7, 8)]
# The other counter may round its result, as floating-point numbers do.
TOLERANCE = 1e-9


def race_counters(bench: Bench) -> None:
    other = [[str(bench.counter)]] if bench.counter else []
    columns = ["Puzzle", "Solutions", "Time", *["The other counter", "Ratio"] * len(other)]
    print_header("Counts by table", columns)
    for recipe in RACED[: bench.pick(None, 2)]:
        problem = bench.generate(recipe)
        # The slowest of these take seconds, and an unlucky seed may not fit in the memory.
        commands = [bench.solve("--count", "--node-limit=2e9"), *other]
        if run(commands[0], problem, statuses=(0, 3)).status:
            print_row([recipe, "too wide", *["-"] * (len(columns) - 2)])
            continue
        ours, *theirs = race(commands, problem, bench.pick(3, 1))
        count = int(common_output(ours))
        require(count > 0, f"a planted puzzle has no solution: {recipe}")
        row = [recipe, f"{count:,}", duration(best_cpu(ours))]
        for runs in theirs:
            word = common_output(runs).split()[0]
            if not word[0].isdigit():
                row += ["gives up", "-"]
                continue
            require(abs(float(word) / count - 1) < TOLERANCE, f"{recipe}: {count}, or {word}?")
            row += [duration(best_cpu(runs)), f"{rounded(best_cpu(runs) / best_cpu(ours))}x"]
        print_row(row)


def slowest_small_counts(bench: Bench) -> None:
    seeds = bench.seeds or bench.pick(10, 1)
    print_header(f"The slowest count of {seeds} seeds", ["Puzzle", "Time"])
    for recipe in SMALL[: bench.pick(None, 2)]:
        runs = [run(bench.solve("--count"), bench.generate(recipe)) for _ in range(seeds)]
        require(all(int(done.output) > 0 for done in runs), f"no solution: {recipe}")
        print_row([recipe, duration(max(done.cpu for done in runs))])


def measure(bench: Bench) -> None:
    race_counters(bench)
    slowest_small_counts(bench)
