"""What every section works with: the programs, a scratch folder and seeds."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TypeVar

from .process import run

ROOT = Path(__file__).resolve().parents[2]
T = TypeVar("T")


@dataclass(frozen=True)
class Bench:
    solveur: str
    folder: Path
    pictures: Path
    boards: Path | None
    large_boards: Path | None
    counter: Path | None
    finds: Path
    rows: re.Pattern[str]
    seeds: int | None
    minutes: float | None
    run_seed: int
    quick: bool
    random: Random = field(default_factory=Random)

    def pick(self, full: T, quick: T) -> T:
        return quick if self.quick else full

    def wants(self, row: str) -> bool:
        return self.rows.search(row) is not None

    def seed(self) -> int:
        return self.random.randrange(2**32)

    def solve(self, *flags: str, threads: int = 1) -> list[str]:
        return [self.solveur, f"--threads={threads}", *flags]

    def yardstick(self, name: str, *words: str) -> list[str]:
        return [str(self.folder / name), *words]

    def generator(self, recipe: str) -> list[str]:
        return [self.solveur, "generate", *recipe.split(), f"--seed={self.seed()}"]

    def write(self, name: str, text: str) -> Path:
        path = self.folder / f"{name}.txt"
        path.write_text(text)
        return path

    def generate(self, recipe: str) -> Path:
        return self.write("generated", run(self.generator(recipe)).output)


def pyramid(rows: int, values: int, kind: str = "solvable") -> str:
    return f"triominos --rows {rows} --values {values} --kind {kind}"


def grid(side: int, colours: int) -> str:
    return f"squares --size {side}x{side} --colours {colours}"
