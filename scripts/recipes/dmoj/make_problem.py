#!/usr/bin/env python3
"""Makes a DMOJ problem of the folder that `solveur grade --export` wrote.

    make_problem.py EXAM PROBLEM

PROBLEM gets init.yml, exam.zip and checker.py. Add a Linux solveur to it. Each tier is a batch,
worth its weight. DMOJ has no penalties, so a tier that has no solvable problem counts only once the
first tier is passed: a program that always answers "no" earns nothing.
"""

import configparser
import json
import shutil
import sys
import zipfile
from pathlib import Path


def main(exam: Path, problem: Path) -> None:
    scheme = configparser.ConfigParser(inline_comment_prefixes=["#"], interpolation=None)
    scheme.read_string("[DEFAULT]\n" + (exam / "scheme.ini").read_text(encoding="utf-8-sig"))
    problem.mkdir(parents=True, exist_ok=True)
    batches: list[dict[str, object]] = []
    with zipfile.ZipFile(problem / "exam.zip", "w") as archive:
        for tier in scheme.sections():
            cases, is_solvable = [], False
            for test in sorted((exam / tier).glob("*.in")):
                answer = test.with_suffix(".ans")
                is_solvable |= "pas de solution." not in answer.read_text()
                cases.append({"in": f"{tier}/{test.name}", "out": f"{tier}/{answer.name}"})
                archive.write(test, cases[-1]["in"])
                archive.write(answer, cases[-1]["out"])
            points = float(scheme[tier].get("weight", "1").replace(",", "."))
            dependencies = [1] if batches and not is_solvable else []
            batches.append({"points": points, "dependencies": dependencies, "batched": cases})
    checker = {"name": "checker.py", "args": {"options": ["--lenient"]}}
    # JSON is valid YAML.
    settings = {"archive": "exam.zip", "checker": checker, "test_cases": batches}
    (problem / "init.yml").write_text(json.dumps(settings, indent=2) + "\n")
    shutil.copy(Path(__file__).with_name("checker.py"), problem)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
