"""Which planted problems each solver finishes in a second: tables and heat maps."""

import math
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import heatmap, trial
from .bench import Bench, grid, pyramid
from .heatmap import Axis, Times
from .table import print_header, print_row

Solver = Callable[[Bench, Path, float], float]


@dataclass(frozen=True)
class Family:
    name: str
    recipe: Callable[[int, int], str]
    sizes: Axis
    values: Axis
    yardstick: Solver


FAMILIES = [
    Family(
        "pyramids",
        pyramid,
        Axis("rows", [3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 20, 30]),
        Axis("values", [4, 8, 12, 16, 20, 24, 28, 32, 36]),
        trial.algorithm1,
    ),
    Family(
        "squares",
        grid,
        Axis("side", [4, 6, 7, 8, 10, 12, 16, 22, 30]),
        Axis("colours", [3, 4, 5, 6, 8, 12, 20, 40, 100]),
        trial.rowscan,
    ),
]


def median_time(bench: Bench, solver: Solver, recipe: str, seed: int, limit: float) -> float:
    """Of three problems, which are the same for every solver."""
    bench.random.seed(f"{seed} {recipe}")
    times: list[float] = []
    while len(times) < 3 and times.count(math.inf) < 2:
        times.append(solver(bench, bench.generate(recipe), limit))
    return sorted(times)[1]


def reach(times: Times, sizes: Sequence[int], value: int) -> str:
    solved = [size for size in sizes if times.get((size, value), math.inf) < math.inf]
    return str(max(solved, default="none"))


def chart(bench: Bench, family: Family, seed: int) -> None:
    limit = bench.pick(1, 0.05)
    sizes = Axis(family.sizes.name, family.sizes.ticks[:: bench.pick(1, 4)])
    values = Axis(family.values.name, family.values.ticks[:: bench.pick(1, 4)])

    def measure_cell(solver: Solver, size: int, value: int) -> float:
        return median_time(bench, solver, family.recipe(size, value), seed, limit)

    title = f"Planted {family.name}: milliseconds, median of 3 seeds; a dash is over {limit:g} s"
    print_header(title, [f"{sizes.name} / {values.name}", *map(str, values.ticks)])
    panels: dict[str, Times] = {"solveur": {}}
    for size in sizes.ticks:
        row = {(size, value): measure_cell(trial.solveur, size, value) for value in values.ticks}
        panels["solveur"] |= row
        print_row([str(size), *map(heatmap.label, row.values())])

    rivals = {family.yardstick.__name__: family.yardstick}
    if shutil.which("cadical"):
        rivals["CaDiCaL"] = trial.cadical
    for name, solver in rivals.items():
        times = panels[name] = {}
        for value in values.ticks:
            # The sizes beyond a rival's first failure are not tried.
            for size in sizes.ticks:
                times[size, value] = measure_cell(solver, size, value)
                if times[size, value] == math.inf:
                    break
        print_row([f"{name} reaches", *(reach(times, sizes.ticks, v) for v in values.ticks)])

    picture = bench.pictures / f"frontier-{family.name}.svg"
    picture.write_text(heatmap.draw(title, sizes, values, panels))
    print(f"\n![Heat map of the table above]({picture.name})", flush=True)


def measure(bench: Bench) -> None:
    seed = bench.seed()
    for family in FAMILIES:
        chart(bench, family, seed)
