"""Measure solveur against its speed and memory targets, and print Markdown tables.

Every answer is checked. The exit status is 1 for a wrong answer, and 0 for a missed target.
Times are CPU times on one thread, unless a row says otherwise.

  streams     small pyramids against algorithm1; memory; generate; check
  squares     counting against rowscan; the public counts; estimate
  sizes       large and hard problems, ten seeds a cell
  hard        the cells that are allowed a minute a problem
  frontier    what solveur, the yardsticks and CaDiCaL solve in a second, with heat maps
  cores       two threads, and 64 shards
  optimisers  the methods of `optimise`; it takes 40 minutes, so it runs only when named

Needs cc and GNU time, and for the frontier cadical.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from . import cores, frontier, sizes, squares, streams
from .bench import ROOT, Bench


def optimisers(bench: Bench) -> None:
    command = [sys.executable, str(Path(__file__).with_name("optimisers.py"))]
    command += [f"--solveur={bench.solveur}", f"--plot={bench.pictures / 'optimisers.svg'}"]
    if bench.large_boards:
        command.append(f"--boards={bench.large_boards}")
    if bench.quick:
        command += ["--seeds=1", "--scale=0.02"]
    if subprocess.run(command, check=False).returncode:
        sys.exit(1)


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "streams": streams.measure,
    "squares": squares.measure,
    "sizes": sizes.measure,
    "hard": sizes.measure_hard,
    "frontier": frontier.measure,
    "cores": cores.measure,
    "optimisers": optimisers,
}


def existing(word: str) -> Path:
    if not Path(word).exists():
        raise argparse.ArgumentTypeError(f"{word} does not exist")
    return Path(word).resolve()


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help="default: all but optimisers")
    add("--solveur", type=existing, metavar="PATH", help="default: cargo build --release")
    add("--seed", type=int, default=random.randrange(10**9), help="default: a fresh one")
    add("--boards", type=existing, metavar="DIR", help="public boards, with their counts.tsv")
    add("--large-boards", type=existing, metavar="DIR", help="grids for the optimisers")
    add("--sketch", type=existing, metavar="PROGRAM", help="6-row rival, run as PROGRAM 20 1 1")
    add("--pictures", type=existing, metavar="DIR", help="where to write SVG (default: docs)")
    add("--hard-minutes", type=float, default=8, metavar="N", help="cap on hard (default: 8)")
    add("--quick", action="store_true", help="tiny work: check the answers, and judge no figure")
    options = parser.parse_intermixed_args()
    for name in options.sections:
        if name not in SECTIONS:
            parser.error(f"no section '{name}': choose among {', '.join(SECTIONS)}")
    if options.boards and not (options.boards / "counts.tsv").is_file():
        parser.error(f"no counts.tsv in {options.boards}")
    return options


def build_solveur() -> Path:
    target = ROOT / "target"
    command = ["cargo", "build", "--release", "--locked", f"--target-dir={target}"]
    subprocess.run(command, cwd=ROOT, check=True)
    return target / "release/solveur"


def build_yardsticks(folder: Path) -> None:
    for source in (ROOT / "scripts/yardsticks").glob("*.c"):
        command = ["cc", "-O3", "-march=native", "-o", str(folder / source.stem), str(source)]
        subprocess.run(command, check=True)


def main() -> None:
    options = parse()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        build_yardsticks(folder)
        bench = Bench(
            solveur=str(options.solveur or build_solveur()),
            folder=folder,
            pictures=options.pictures or (folder if options.quick else ROOT / "docs"),
            boards=options.boards,
            large_boards=options.large_boards,
            sketch=options.sketch,
            hard_minutes=options.hard_minutes,
            quick=options.quick,
        )
        print(f"Seed {options.seed}.", flush=True)
        for section in options.sections or [name for name in SECTIONS if name != "optimisers"]:
            # A section draws the same problems whichever others run before it.
            bench.random.seed(f"{options.seed} {section}")
            started = time.monotonic()
            SECTIONS[section](bench)
            print(f"bench: {section} took {time.monotonic() - started:.0f} s", file=sys.stderr)
