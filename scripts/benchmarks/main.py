"""Measure solveur's speed and memory, and print Markdown tables.

Every answer is checked, and a wrong one gives exit status 1. Times are CPU times on one thread,
unless a row says otherwise. These sections run by default:

  startup     one process on one small problem, against algorithm1
  streams     small pyramids against algorithm1; memory; generate; validate; check
  squares     counting against rowscan; the public counts; estimate
  counts      counts by table, against the program that --counter names if there is one
  sizes       large and hard problems, ten seeds a cell
  hard        the cells that are allowed a minute a problem (8 minutes)
  band        32 planted pyramids of the hard band, on two threads
  frontier    what solveur, the yardsticks and CaDiCaL solve in a second, with heat maps
  cores       two threads, and 64 shards
  structured  the families of scripts/families.py that the search is tuned on
  joined      200 pyramids of 6 rows whose two families are joined by a few pieces

These run only when named:

  held-out    the families that are kept aside from tuning
  cpsat       every family, against OR-Tools CP-SAT
  adversary   climbs toward the costliest pyramids of 4, 5 and 6 rows (10 minutes)
  optimisers  the methods of `optimise` (40 minutes)
  eternity    `optimise` on stand-ins for Eternity II, for up to 10 s each (3 minutes)
  memory      the same with five clues and 1e9 nodes, in 8 MiB and in 512 (15 minutes)
  long        three runs of 30 minutes with five clues, and their curves of score against time
  editor      the page of scripts/web: loading, dragging and searching
  marking     the assignment's levels over 40 seeds, and classes of 20 and 200
  proofs      `--proof` and scripts/check-proof, beside CaDiCaL (2 minutes)

--against compares two builds instead, in about a minute.

--rows selects by the first column of --against, and by names such as main/doubles, band/8x24,
eternity/10s and adversary/5. It needs cc and GNU time, cadical for frontier, ortools for
cpsat, and Chromium for editor.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from . import (
    adversary,
    against,
    cores,
    counts,
    editor,
    eternity,
    frontier,
    marking,
    proofs,
    sizes,
    squares,
    startup,
    streams,
    structured,
)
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


DEFAULT_SECTIONS: dict[str, Callable[[Bench], None]] = {
    "startup": startup.measure,
    "streams": streams.measure,
    "squares": squares.measure,
    "counts": counts.measure,
    "sizes": sizes.measure,
    "hard": sizes.measure_hard,
    "band": sizes.measure_band,
    "frontier": frontier.measure,
    "cores": cores.measure,
    "structured": structured.measure,
    "joined": structured.measure_joined,
}
SECTIONS = DEFAULT_SECTIONS | {
    "held-out": structured.measure_held_out,
    "cpsat": structured.race,
    "adversary": adversary.measure,
    "optimisers": optimisers,
    "eternity": eternity.measure,
    "memory": eternity.measure_memory,
    "long": eternity.measure_long,
    "editor": editor.measure,
    "marking": marking.measure,
    "proofs": proofs.measure,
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
    add("sections", nargs="*", metavar="SECTION")
    add("--against", metavar="COMMIT", help="or the path of a binary, with a slash in it")
    add("--solveur", type=existing, metavar="PATH", help="default: cargo build --release")
    add("--seed", type=int, default=random.randrange(10**9), help="default: a fresh one")
    add("--boards", type=existing, metavar="DIR", help="public boards, with their counts.tsv")
    add("--large-boards", type=existing, metavar="DIR", help="grids for the optimisers")
    add("--counter", type=existing, metavar="PATH", help="a program that prints a count")
    add("--pictures", type=existing, metavar="DIR", help="where to write SVG (default: docs)")
    add("--finds", type=Path, default=ROOT / "target", metavar="DIR", help="for the adversary's")
    add("--rows", type=re.compile, default="", metavar="REGEX", help="default: all")
    add("--seeds", type=int, metavar="N", help="problems a row, where that is free")
    add("--minutes", type=float, metavar="N", help="the time for hard, adversary, or a long run")
    add("--quick", action="store_true", help="tiny work, only to check the answers")
    options = parser.parse_intermixed_args()
    if options.against and options.sections:
        parser.error("--against takes no section: select with --rows")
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


def build_other(word: str) -> str:
    if "/" in word and Path(word).is_file():
        return str(Path(word).resolve())
    built = subprocess.run(
        [ROOT / "scripts/build-commit", word], stdout=subprocess.PIPE, text=True, check=False
    )
    if built.returncode:
        sys.exit(2)
    return built.stdout.strip()


def build_yardsticks(folder: Path) -> None:
    for source in (ROOT / "scripts/yardsticks").glob("*.c"):
        command = ["cc", "-O3", "-march=native", "-o", str(folder / source.stem), str(source)]
        subprocess.run(command, check=True)


def main() -> None:
    options = parse()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bench = Bench(
            solveur=str(options.solveur or build_solveur()),
            folder=folder,
            pictures=options.pictures or (folder if options.quick else ROOT / "docs"),
            boards=options.boards,
            large_boards=options.large_boards,
            counter=options.counter,
            finds=folder if options.quick else options.finds,
            rows=options.rows,
            seeds=options.seeds,
            minutes=options.minutes,
            run_seed=options.seed,
            quick=options.quick,
        )
        print(f"Seed {options.seed}.", flush=True)
        if options.against:
            against.measure(bench, build_other(options.against), Path(options.against).name)
            return
        build_yardsticks(folder)
        for section in options.sections or DEFAULT_SECTIONS:
            # A section draws the same problems whichever others run before it.
            bench.random.seed(f"{options.seed} {section}")
            started = time.monotonic()
            SECTIONS[section](bench)
            print(f"bench: {section} took {time.monotonic() - started:.0f} s", file=sys.stderr)
