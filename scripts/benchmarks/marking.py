"""Marking a class: whether the marks are the same for every seed, the time, and the memory."""

import csv
import re
import shutil
import subprocess
import time
from pathlib import Path

from .bench import ROOT, Bench
from .process import require, run
from .table import Figures, duration

SAMPLES = ROOT / "tests/samples/judging/class"
# The assignment's three levels, the second in a slow language too, and the mark of each.
LEVELS = {"up-to-four-rows": 50, "textbook": 75, "textbook-python": 75, "speed-ups": 100}


def hand_in(folder: Path, students: int) -> None:
    """The textbook backtracker. One student in four tries two turns only."""
    textbook = (ROOT / "scripts/yardsticks/algorithm1.c").read_text()
    folder.mkdir()
    for number in range(students):
        is_right = number % 4 > 0
        source = textbook if is_right else textbook.replace("turn < 3", "turn < 2")
        (folder / f"{'right' if is_right else 'wrong'}-{number}.c").write_text(source)


def own_peak(grader: subprocess.Popen[bytes]) -> float:
    """Waits, and returns the peak in MiB. GNU time would report the compiler's."""
    peak = 0
    while grader.poll() is None:
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{grader.pid}/status").read_text())
        peak = int(found[1]) if found else peak
        time.sleep(0.05)
    return peak / 1024


def grade(bench: Bench, folder: Path, exam: Path) -> tuple[dict[str, float], float]:
    """Marks a class with no other option. Returns each score, and the grader's peak in MiB."""
    marks = bench.folder / "marks.csv"
    command = [bench.solveur, "grade", f"--class={folder}", f"--tests={exam}", "--format=csv"]
    command.append(f"--save={folder}-feedback")
    with marks.open("wb") as rows:
        peak = own_peak(subprocess.Popen(command, stdout=rows, stderr=subprocess.DEVNULL))
    marked = csv.DictReader(marks.read_text().splitlines())
    scores = {row["submission"]: float(row["score"] or "nan") for row in marked}
    require(len(scores) == len(list(folder.iterdir())), f"only {len(scores)} rows for {folder}")
    return scores, peak


def export(bench: Bench) -> Path:
    seed = bench.seed()
    exam = bench.folder / f"exam-{seed}"
    run([bench.solveur, "grade", f"--export={exam}", f"--seed={seed}"])
    return exam


def measure_levels(bench: Bench, table: Figures) -> None:
    folder, seeds = bench.folder / "levels", bench.seeds or bench.pick(40, 1)
    for name in LEVELS:
        shutil.copytree(SAMPLES / name, folder / name)
    runs = {
        exam.name: grade(bench, folder, exam)[0] for exam in (export(bench) for _ in range(seeds))
    }
    for name in LEVELS:
        scores = [scores[name] for scores in runs.values()]
        table.row(f"{name}, {seeds} seeds", f"from {min(scores):g} to {max(scores):g}")
    for exam, found in runs.items():
        require(found == LEVELS, f"{exam} gives {found}")


def measure_class(bench: Bench, table: Figures, students: int) -> None:
    folder, exam = bench.folder / f"class-{students}", export(bench)
    hand_in(folder, students)
    started = time.perf_counter()
    scores, peak = grade(bench, folder, exam)
    seconds = time.perf_counter() - started
    for name, score in scores.items():
        is_right = name.startswith("right")
        require(score == 75 if is_right else score < 75, f"{name} gets {score}")
    table.row(f"{students} submissions", f"{duration(seconds)}, {peak:.1f} MiB")


def measure(bench: Bench) -> None:
    table = Figures("Marking a class (time on the clock, every core)")
    if bench.wants("levels"):
        measure_levels(bench, table)
    for students in bench.pick([20, 200], [2]):
        if bench.wants(f"{students} submissions"):
            measure_class(bench, table, students)
