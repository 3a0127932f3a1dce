"""Markdown tables, printed a row at a time."""

from collections.abc import Iterable, Sequence


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_header(title: str, cells: Sequence[str]) -> None:
    print(f"\n### {title}\n")
    print_row(cells)
    print_row("---" for _ in cells)


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{rounded(seconds)} s"
    return f"{rounded(seconds * 1e3)} ms" if seconds >= 1e-3 else f"{rounded(seconds * 1e6)} µs"


class Targets:
    """A table of figures beside their targets."""

    def __init__(self, title: str, is_judged: bool) -> None:
        self.is_judged = is_judged
        print_header(title, ["Work", "Measured", "Target", "Result"])

    def row(self, work: str, figure: str, target: str, is_met: bool | None) -> None:
        result = {True: "met", False: "**missed**", None: "not settled"}[is_met]
        print_row([work, figure, target, result if self.is_judged else "not judged"])

    def note(self, work: str, figure: str) -> None:
        print_row([work, figure, "", ""])

    def speedup(self, work: str, ours: float, theirs: float, target: float | None) -> None:
        figure = f"{rounded(theirs / ours)}x ({duration(ours)} against {duration(theirs)})"
        if target is None:
            self.note(work, figure)
        else:
            self.row(work, figure, f"{target:g}x", theirs / ours >= target)
