"""Square boards to count: public ones with known counts, and generated ones of a fair size."""

import csv
import sys
from dataclasses import dataclass
from pathlib import Path

from .bench import Bench
from .process import run


@dataclass(frozen=True)
class Board:
    name: str
    path: Path
    solutions: int
    rowscan_nodes: float

    @property
    def pieces(self) -> int:
        rows, columns = self.path.read_text().split()[:2]
        return int(rows) * int(columns)


def public(bench: Bench) -> list[Board]:
    """Those of counts.tsv that can be counted in seconds."""
    if not bench.boards:
        return []
    boards = []
    lines = (bench.boards / "counts.tsv").read_text().splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        path, nodes = bench.boards / row["board"], float(row["rowscan_nodes"].lstrip("~"))
        if nodes <= bench.pick(1e9, 1e7):
            boards.append(Board(path.stem, path, int(row["solutions"]), nodes))
    return boards


def generated(bench: Bench, name: str, recipe: str) -> Board:
    """Seeds differ a hundredfold in work, so draw until rowscan needs 0.3 to 5 s."""
    least, most = bench.pick((0.3, 5.0), (0.0, 60.0))
    for _ in range(100):
        path = bench.generate(f"squares {recipe}")
        done = run(bench.yardstick("rowscan", "count"), path, limit=most)
        if not done.was_cut and done.cpu >= least:
            return Board(name, path, int(done.output), float(done.errors.split()[0]))
    sys.exit(f"bench: no board of '{recipe}' takes rowscan {least} to {most} s")
