"""Runs the built programs, for the command-line tests and the benchmark."""

import functools
import json
import os
import subprocess
from pathlib import Path
from typing import Any, TypeVar

Size = TypeVar("Size")
ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RUNGS_BUILD", ROOT / "build")).resolve()
MANIFESTS = sorted(ROOT.glob("Samples/*/*/NsightEclipse.xml"))
# Open MPI's launcher, for one-thread ranks on this machine alone.
MPIRUN = (
    "mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -x OMP_NUM_THREADS=1".split()
)


def program(name: str) -> Path:
    """A sample, or else a program of the tests."""
    sample = BUILD / "bin" / name
    return sample if sample.is_symlink() or sample.exists() else BUILD / "tests" / "bin" / name


def run(name: str, *words: object, **options: Any) -> subprocess.CompletedProcess[str]:
    command = [str(program(name)), *map(str, words)]
    options.setdefault("timeout", 600)
    return subprocess.run(command, capture_output=True, text=True, errors="replace", **options)


def result(name: str, *words: object, **options: Any) -> dict[str, Any]:
    """The JSON object of a run that must pass."""
    done = run(name, *words, "-json", **options)
    assert done.returncode == 0, f"{done.args}: {done.stderr}"
    answer: dict[str, Any] = json.loads(done.stdout)
    assert answer["passed"] is True
    return answer


def refusal(name: str, *words: object, **options: Any) -> str:
    """The message of a run that must fail."""
    done = run(name, *words, **options)
    assert done.returncode == 1, f"{done.args} exited {done.returncode}: {done.stderr}"
    return done.stderr


@functools.cache
def gpu_name() -> str | None:
    done = run("find_gpu")
    return done.stdout.strip() if done.returncode == 0 else None


def is_emulated() -> bool:
    return (gpu_name() or "").startswith("Emulated")


def select_size(on_hardware: Size, in_emulator: Size) -> Size:
    """For problem sizes that would take minutes in the emulator."""
    return in_emulator if is_emulated() else on_hardware


def reference_data() -> Path | None:
    """The folder of other people's files, which are not part of the project."""
    folder = os.environ.get("RUNGS_REFERENCE_DATA")
    return Path(folder).resolve() if folder else None
