#!/usr/bin/env python3
"""Tries to fool scripts/check-proof.

    tests/check_proof.py SOLVEUR [SEED]

The truth about each problem comes from solveur, whose verifier passes every solution. The checker
must accept solveur's proof of each "no", and nothing at all for a problem that has a solution.
"""

import contextlib
import io
import re
import runpy
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random

CHECKER = runpy.run_path(str(Path(__file__).resolve().parents[1] / "scripts/check-proof"))
HEADER = "solveur proofs 1\n"
PROBLEMS_PER_RECIPE = 6
RECIPES = [
    "triominos --rows 2 --values 5",
    "triominos --rows 3 --values 8",
    "triominos --rows 3 --values 5 --placed 2",
    "triominos --rows 3 --values 4 --rim 0",
    "triominos --rows 3 --values 4 --match halves",
    "triominos --rows 3 --values 2 --match halves --rim 0 --placed 1",
    "squares --size 3x3 --colours 3",
    "squares --size 3x4 --colours 4 --placed 3",
    "squares --size 1x5 --colours 3 --placed 1",
    "squares --size 2x4 --colours 3 --rim 2 --sides WNSE --base 1 --placed 2",
    "squares --size 3x3 --colours 4 --no-turns",
    "squares --size 2x3 --colours 8 --rim free",
    "squares --size 3x3 --colours 5 --rim free --no-turns",
    "squares --size 2x3 --colours 4 --match halves",
    "squares --size 3x3 --colours 2 --match halves --rim 0",
]


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"check_proof: {fault}")


def changed_problem(text: str, rng: Random) -> str:
    """Exchanges two faces, or copies one onto another. The problem often keeps a solution."""
    if "^" in text:
        faces = [found.span() for found in re.finditer(r"[0-9A-Z]", text)]
    else:
        sides = 3 if text.startswith("pyramid") else 4
        lines = re.finditer(r"^" + r"(-?\w+) " * sides + r"-1 -1$", text, re.MULTILINE)
        faces = [line.span(side + 1) for line in lines for side in range(sides)]
    (a, b), (c, d) = sorted(rng.sample(faces, 2))
    second = text[a:b] if rng.random() < 0.8 else text[c:d]
    return text[:a] + text[c:d] + text[b:c] + second + text[d:]


def changed_proof(body: str, rng: Random) -> str:
    words = re.findall(r"\S+|\n", body)
    new = rng.choice(["=", "frame\n", "end\n", "merge 0 1\n", "+c0", f"p{rng.randrange(9)}"])
    at = rng.choice([0, rng.randrange(len(words))])
    words[at : at + rng.choice([0, 1, 1, len(words)])] = rng.choice([[], [new]])
    return " ".join(words)


def legal_steps(rng: Random) -> Iterator[str]:
    """An opponent who sees the checker's position, and so never makes an illegal step."""
    while True:
        position = sys._getframe(1).f_locals
        cells = [f"c{cell}" for cell, is_empty in enumerate(position["empty"]) if is_empty]
        pieces = [step for step, kind in position["kind_steps"].items() if position["unused"][kind]]
        # Mostly the first empty cell, which keeps the search short.
        yield cells[0] if rng.random() < 0.95 else rng.choice(cells + pieces)


class Trial:
    def __init__(self, solveur: str, folder: Path, rng: Random) -> None:
        self.solveur, self.rng = solveur, rng
        self.problems, self.proofs = folder / "problems", folder / "proofs"
        self.tally: Counter[str] = Counter()

    def run(self, *words: str) -> str:
        command = [self.solveur, *words]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout

    def check(self, proofs: str) -> tuple[int, str]:
        """The checker's status and all that it prints."""
        self.proofs.write_text(proofs)
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
            return CHECKER["main"]([str(self.problems), str(self.proofs)]), out.getvalue()

    def search_accepts(self, merges: bool) -> bool:
        """Whether the frame or some legal search refutes the problem, perhaps after a merger."""
        (lines,) = CHECKER["split_problems"](self.problems).values()
        puzzle = CHECKER["read_puzzle"](*lines, CHECKER["RULES"].parse_args([]))
        if merges:
            CHECKER["merge"](puzzle, self.rng.choices(range(len(puzzle.mate)), k=2))
        try:
            if not CHECKER["has_unbalanced_frame"](puzzle):
                CHECKER["check_search"](puzzle, legal_steps(self.rng))
        except ValueError as cause:
            require("reaches a solution" in str(cause), f"a legal step is refused: {cause}")
            return False
        return True

    def try_relatives(self, planted: str) -> None:
        """Tries the proofs of some changed problems on their relatives that have a solution."""
        solvable, bodies = [], ["end\n", "frame\nend\n"]
        for text in [planted, *(changed_problem(planted, self.rng) for _ in range(4))]:
            self.problems.write_text(text)
            self.proofs.unlink(missing_ok=True)
            answer = self.run("--threads=1", f"--proof={self.proofs}", str(self.problems))
            if answer == "pas de solution.\n":
                proofs = self.proofs.read_text()
                status, printed = self.check(proofs)
                require(status == 0, f"a true proof is refused: {printed}{text}{proofs}")
                bodies.append(proofs.split("\n", 2)[2])
                self.tally["true proofs accepted"] += 1
            elif answer.count("\n") > 1:
                solvable.append(text)
        require(planted in solvable, f"a planted problem has no solution:\n{planted}")
        for text in solvable:
            self.problems.write_text(text)
            for merges in (False, True):
                require(not self.search_accepts(merges), f"a search refutes\n{text}")
                self.tally["legal searches refused"] += 1
            for body in chain(bodies, (changed_proof(body, self.rng) for body in bodies)):
                status, printed = self.check(f"{HEADER}problem 1 x\n{body}")
                is_refused = status == 1 and "NOT PROVED" in printed
                require(is_refused, f"the checker says {printed}for\n{text}{body}")
                self.tally["false proofs refused"] += 1

    def try_damaged_files(self) -> None:
        self.problems.write_text(self.run("generate", "triominos", "--kind=mirror", "--seed=1"))
        self.proofs.unlink()
        self.run(f"--proof={self.proofs}", str(self.problems))
        good, start = self.proofs.read_text(), f"{HEADER}problem 1 x\n"
        require(self.check(good)[0] == 0, "the undamaged proof is refused")
        for proofs, message in [
            ("", "not a file of proofs"),
            ("\0\x1b[2J" * 9, "not a file of proofs"),
            (good.replace("proofs 1", "proofs 2"), "of version 1"),
            (HEADER, "0 of 1 problems"),
            (good[: good.rindex("\n", 0, len(good) // 2)], "cut short"),
            (good.removesuffix("end\n"), "expected 'end'"),
            (good + "c0\n", "expected 'problem"),
            (good.replace("problem 1", "problem 2"), "no problem starts"),
            (good + "problem 1 x\nunproved\nend\n", "wrote no proof"),
            (start + "c0 " * 3_000_000, "too long"),
            (start + "c0\n" * 3_000_000, "expected an empty cell"),
            (start + "merge 0 1\n" * 1_000_000, "too many values"),
            (start + "merge 999\nend\n", "too many values"),
            (start + "=\nend\n", "was not refuted"),
        ]:
            status, printed = self.check(proofs)
            require(status == 1 and message in printed, f"expected {message!r}, not {printed}")
            self.tally["damaged files refused"] += 1


def main(solveur: str, seed: str = "1") -> None:
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(solveur, Path(folder), Random(seed))
        for recipe in RECIPES:
            count = f"--count={PROBLEMS_PER_RECIPE}"
            stream = trial.run("generate", *recipe.split(), count, f"--seed={seed}")
            require(bool(stream), f"nothing is generated for {recipe}")
            for planted in stream.split("\n\n"):
                trial.try_relatives(planted.rstrip() + "\n")
        trial.try_damaged_files()
    require(trial.tally["true proofs accepted"] > 100, f"too few trials: {trial.tally}")
    print(", ".join(f"{count} {what}" for what, count in trial.tally.items()))


if __name__ == "__main__":
    main(*sys.argv[1:])
