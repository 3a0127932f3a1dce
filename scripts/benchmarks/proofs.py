"""Proofs of "no": how many get one that the checker accepts, and what they cost beside CaDiCaL's."""

import math
import shutil
import statistics
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import families
import referee

from . import trial
from .bench import ROOT, Bench
from .process import require, run
from .table import duration, print_header, print_row, rounded

NEAR_MISSES = [
    "triominos --rows 4",
    "triominos --rows 5",
    "triominos --rows 5 --values 15",
    "triominos --rows 6",
    "triominos --rows 6 --values 24",
    "squares --size 6x6",
    "squares --size 6x6 --colours 6",
]
CADICAL_SECONDS = 3
# Each proof gets about 8 seconds, which is less than the default.
PROOF_NODES = 500_000_000
COLUMNS = ["Problems", "Proved", "Size", "Writing", "Checking", "CaDiCaL", "Its size", "Its time"]


@dataclass(frozen=True)
class Proof:
    size: int
    writing: float
    checking: float = 0


def ours(bench: Bench, text: str) -> Proof | None:
    problem, proofs = bench.write("refuted", text), bench.write("proofs", "")
    solved = run(bench.solve(f"--proof={proofs}", f"--node-limit={PROOF_NODES}"), problem)
    require(solved.output.strip() == referee.NO_SOLUTION, f"this is not refuted:\n{text}")
    if "has no proof" in solved.errors:
        return None
    checked = run([sys.executable, str(ROOT / "scripts/check-proof"), str(problem), str(proofs)])
    return Proof(proofs.stat().st_size, solved.cpu, checked.cpu)


def cadical(bench: Bench, text: str) -> Proof | None:
    """CaDiCaL's binary DRAT proof. Writing the formula is not counted."""
    formula = run([bench.solveur, "convert", "--to=dimacs"], bench.write("refuted", text))
    proof = bench.folder / "proof.drat"
    command = ["cadical", "-q", "-n", "-", str(proof)]
    limit = bench.pick(CADICAL_SECONDS, 0.05)
    done = trial.within(limit, command, bench.write("formula", formula.output), 10, 20)
    require(not done or done.status == 20, f"CaDiCaL solves\n{text}")
    return Proof(proof.stat().st_size, done.cpu) if done else None


def median_and_most(figures: Iterable[float], is_size: bool = False) -> str:
    known = list(figures)
    ends = [statistics.median(known), max(known)] if known else []
    return " / ".join(f"{rounded(x / 1000)} kB" if is_size else duration(x) for x in ends) or "none"


def print_figures(bench: Bench, name: str, texts: list[str]) -> None:
    proofs = [proof for text in texts if (proof := ours(bench, text))]
    cells = [
        f"{len(proofs)} of {len(texts)}",
        median_and_most((proof.size for proof in proofs), is_size=True),
        median_and_most(proof.writing for proof in proofs),
        median_and_most(proof.checking for proof in proofs),
    ]
    # CaDiCaL is slow, so it gets an even sample of the problems.
    sample = texts[:: math.ceil(len(texts) / max(2, math.isqrt(len(texts))))]
    theirs = [p for text in sample if shutil.which("cadical") and (p := cadical(bench, text))]
    cells += [
        f"{len(theirs)} of {len(sample)}" if shutil.which("cadical") else "not installed",
        median_and_most((proof.size for proof in theirs), is_size=True),
        median_and_most(proof.writing for proof in theirs),
    ]
    print_row([name, *cells])


def refuted(bench: Bench, group: str) -> Iterator[str]:
    """The problems of a group of families that solveur refutes within a second."""
    for family in (f for f in families.GROUPS[group] if not f.name.endswith("planted")):
        for size in family.sizes.split()[: bench.pick(None, 1)]:
            for _ in range(bench.seeds or bench.pick(3, 1)):
                text = families.make(family.name, size, str(bench.seed()))
                done = trial.answered(bench, bench.write("structured", text), bench.pick(1, 0.02))
                if done and done.output.strip() == referee.NO_SOLUTION:
                    yield text


def measure(bench: Bench) -> None:
    title = f"Proofs, as median / most, and CaDiCaL's within {bench.pick(CADICAL_SECONDS, 0.05)} s"
    print_header(title, COLUMNS)
    for recipe in filter(bench.wants, NEAR_MISSES[: bench.pick(None, 1)]):
        count = bench.seeds or bench.pick(5, 1)
        kinds = (f"{recipe} --kind {kind} --count {count}" for kind in ("unsolvable", "mirror"))
        texts = [text for kind in kinds for text in bench.generate(kind).read_text().split("\n\n")]
        print_figures(bench, f"`{recipe}`", texts)
    for group in filter(bench.wants, list(families.GROUPS)[: bench.pick(None, 0)]):
        if texts := list(refuted(bench, group)):
            print_figures(bench, f"Structured, {group}", texts)
