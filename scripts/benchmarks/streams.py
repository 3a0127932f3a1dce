"""Streams of small pyramids: speed against a rival, memory, and the commands around them."""

from collections.abc import Sequence
from dataclasses import dataclass

import referee

from .answers import SOLVED, check_planted, repeated, verdicts
from .bench import Bench, pyramid
from .process import Command, best_cpu, common_output, race, require, run, run_weighed
from .table import Targets, duration

PORTABLE = ["env", "SOLVEUR_PORTABLE=1"]
MIXED = ("planted", "random")


@dataclass(frozen=True)
class Stream:
    rows: int
    values: int
    target: int
    count: int
    # solveur reads the problems this many times over, so that its start-up does not show.
    repeats: int
    rounds: int
    # A slow rival gets the problems in slices, and solveur runs after each.
    slices: int = 1
    kinds: Sequence[str] = MIXED


STREAMS = [
    Stream(3, 10, target=25, count=5000, repeats=30, rounds=4),
    Stream(4, 14, target=200, count=300, repeats=20, rounds=3),
    Stream(5, 15, target=700, count=16, repeats=10, rounds=1, slices=4),
    Stream(6, 22, target=8, count=12, repeats=1, rounds=1, slices=3, kinds=["random"]),
]
QUICK_STREAMS = [
    Stream(3, 10, target=25, count=100, repeats=2, rounds=2),
    Stream(4, 14, target=200, count=6, repeats=2, rounds=1, slices=2),
    Stream(6, 36, target=8, count=2, repeats=1, rounds=1, kinds=["random"]),
]


def draw(
    bench: Bench, rows: int, values: int, count: int, kinds: Sequence[str] = MIXED
) -> list[str]:
    """Problems from the referee, which owe nothing to solveur's generator."""
    return [
        referee.make_stream(kinds[index % len(kinds)], rows, values, 1, bench.seed())
        for index in range(count)
    ]


def time_rival(bench: Bench, stream: Stream, problems: str, expected: list[str]) -> float:
    """The rival's time, or 0 if there is none. Its verdicts must be the expected ones."""
    source = bench.write("slice", problems)
    if stream.kinds == MIXED:
        done = run(bench.yardstick("algorithm1"), source)
        require(verdicts(problems, done.output) == expected, "algorithm1 gives other verdicts")
    elif bench.sketch:
        done = run([str(bench.sketch), "20", "1", "1"], source)
        solved, refuted = map(int, done.output.split()[1:4:2])
        ours = expected.count(SOLVED)
        require(solved <= ours <= len(expected) - refuted, f"the sketch finds {done.output}")
    else:
        return 0
    return done.cpu


def time_stream(bench: Bench, stream: Stream) -> list[float]:
    """Seconds a problem, in the best round: the rival, the tuned path and the portable path."""
    problems = draw(bench, stream.rows, stream.values, stream.count, stream.kinds)
    text = "\n".join(problems)
    answers = run(bench.solve(), bench.write("stream", text)).output
    expected = verdicts(text, answers)
    if stream.kinds == MIXED:
        require(set(expected[::2]) == {SOLVED}, "a planted problem is called unsolvable")
    source = bench.write("stream", repeated(text, stream.repeats))
    rounds = []
    for _ in range(stream.rounds):
        seconds = [0.0, 0.0, 0.0]
        for first in range(stream.slices):
            part = slice(first, None, stream.slices)
            seconds[0] += time_rival(bench, stream, "\n".join(problems[part]), expected[part])
            for index, prefix in enumerate(([], PORTABLE), 1):
                done = run([*prefix, *bench.solve()], source)
                require(done.output == repeated(answers, stream.repeats), "the answers vary")
                seconds[index] += done.cpu / stream.repeats / stream.slices
        rounds.append(seconds)
    return [min(times) / stream.count for times in zip(*rounds, strict=True)]


def speed(bench: Bench, table: Targets, stream: Stream) -> None:
    theirs, tuned, portable = time_stream(bench, stream)
    kind, rival = ("mixed", "`algorithm1`") if stream.kinds == MIXED else ("random", "the sketch")
    work = f"{stream.count:,} {kind}, {stream.rows} rows, {stream.values} values"
    if theirs:
        table.speedup(f"{work}, against {rival}", tuned, theirs, stream.target)
        table.speedup("The same on the portable path", portable, theirs, None)
    else:
        table.note(work, f"{duration(tuned)}; portable path {duration(portable)}")


def flat_memory(table: Targets, work: str, counts: Sequence[int], peaks: Sequence[float]) -> None:
    figure = ", ".join(f"{p:.1f} MiB for {n:,}" for n, p in zip(counts, peaks, strict=True))
    table.row(work, figure, "under 16 MiB, flat", max(peaks) < 16 and peaks[1] < peaks[0] + 1)


def memory(bench: Bench, table: Targets) -> None:
    counts = bench.pick((100_000, 1_000_000), (200, 2000))
    distinct = counts[0] // 20
    text = "\n".join(draw(bench, 3, 10, distinct))
    answers = run(bench.solve(), bench.write("stream", text)).output
    verdicts(text, answers)

    def solving(command: Command, count: int) -> float:
        times = count // distinct
        done, peak = run_weighed(command, bench.write("stream", repeated(text, times)))
        require(done.output == repeated(answers, times), "the answers vary")
        return peak

    def generating(count: int) -> float:
        done, peak = run_weighed(bench.generator(f"{pyramid(3, 10)} --count {count}"))
        require(done.output.count("^") == 9 * count, "generate writes too few or too many pieces")
        return peak

    for work, command in ("one thread", bench.solve()), ("every core", [bench.solveur]):
        peaks = [solving(command, count) for count in counts]
        flat_memory(table, f"Solving 3-row problems, {work}", counts, peaks)
    flat_memory(table, "Generating them", counts, [generating(count) for count in counts])


def generation(bench: Bench, table: Targets) -> None:
    count = bench.pick(50_000, 100)
    generator = bench.generator(f"{pyramid(3, 10)} --count {count}")
    problems = run(generator).output
    made, solved = race([generator, bench.solve()], bench.write("stream", problems), 5)
    found = verdicts(problems, common_output(solved))
    require(found == [SOLVED] * count, "a planted problem is called unsolvable")
    ours, theirs = best_cpu(made) / count, best_cpu(solved) / count
    table.speedup("`generate` against solving, 3 rows, 10 values", ours, theirs, 1)


def checking(bench: Bench, table: Targets) -> None:
    rows = bench.pick(1000, 30)
    problem = bench.generate(pyramid(rows, 36))
    answer = bench.write("answer", run(bench.solve(), problem).output)
    check_planted(problem.read_text(), answer.read_text())
    command = [bench.solveur, "check", "--threads=1", str(problem), str(answer), str(answer)]
    seconds = best_cpu([run(command) for _ in range(3)])
    table.row(f"`check` with ANSWER, {rows:,} rows", duration(seconds), "1 s", seconds < 1)


def measure(bench: Bench) -> None:
    table = bench.targets("Streams of pyramids: time a problem")
    for stream in bench.pick(STREAMS, QUICK_STREAMS):
        speed(bench, table, stream)
    generation(bench, table)
    table = bench.targets("Peak memory, and checking")
    memory(bench, table)
    checking(bench, table)
