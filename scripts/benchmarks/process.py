"""Run a program on a file, and measure it."""

import math
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str]


@dataclass(frozen=True)
class Run:
    cpu: float
    wall: float
    status: int
    output: str
    errors: str

    @property
    def was_cut(self) -> bool:
        return self.status == -signal.SIGKILL


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"bench: {fault}")


def wait(child: subprocess.Popen[bytes], limit: float) -> float:
    """Returns the child's CPU time. Kills it after `limit` seconds on the clock."""
    alarm = threading.Timer(min(limit, 1e6), os.kill, (child.pid, signal.SIGKILL))
    alarm.start()
    try:
        # The child is reaped only once the alarm is off, so its pid cannot have been reused.
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
    finally:
        alarm.cancel()
        alarm.join()
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_utime + usage.ru_stime


def run(
    command: Command,
    source: Path = Path(os.devnull),
    limit: float = math.inf,
    statuses: Sequence[int] = (0,),
) -> Run:
    """Any end but one of `statuses`, or the limit, stops the benchmark."""
    with (
        source.open("rb") as stdin,
        tempfile.TemporaryFile("w+") as stdout,
        tempfile.TemporaryFile("w+") as stderr,
    ):
        started = time.perf_counter()
        child = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr)
        cpu = wait(child, limit)
        wall = time.perf_counter() - started
        stdout.seek(0)
        stderr.seek(0)
        done = Run(cpu, wall, child.returncode, stdout.read(), stderr.read())
    is_expected = done.status in statuses or (done.was_cut and wall >= limit)
    require(is_expected, f"{' '.join(command)}: status {done.status}\n{done.errors}")
    return done


def run_weighed(
    command: Command, source: Path = Path(os.devnull), statuses: Sequence[int] = (0,)
) -> tuple[Run, float]:
    """Also returns the peak in MiB. A child of Python would inherit Python's own peak."""
    done = run(["time", "-f", "%M", *command], source, statuses=statuses)
    return done, int(done.errors.split()[-1]) / 1024


def race(commands: Sequence[Command], source: Path, rounds: int) -> list[list[Run]]:
    """Each command's runs. They take turns, so that a slow spell of the machine hits all."""
    laps = [[run(command, source) for command in commands] for _ in range(rounds)]
    return [list(runs) for runs in zip(*laps, strict=True)]


def best_cpu(runs: Sequence[Run]) -> float:
    return min(done.cpu for done in runs)


def common_output(*groups: Sequence[Run]) -> str:
    outputs = {done.output for runs in groups for done in runs}
    require(len(outputs) == 1, f"runs that must agree print {[text[:80] for text in outputs]}")
    return outputs.pop()
