#!/usr/bin/env python3
"""Runs the GPU tests, compute-sanitizer and the benchmark, the most valuable first.

It rewrites summary.md in the output directory after each step, and keeps each step's log there.
"""

import argparse
import contextlib
import datetime
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from summarize_tests import format_summary, read_cases

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("RUNGS_BUILD", ROOT / "build")).resolve()
CUDA_ROOT = Path(os.environ.get("CUDA_PATH", "/usr/local/cuda"))
SKIP_EXIT_CODE = 77
SUCCESS_OUTCOMES = {0: "passed", SKIP_EXIT_CODE: "skipped cases"}
EMULATOR_ONLY = "pytestmark = .*mark.emulator"
# GoogleTest filters: the cases that each sanitizer finishes within a minute.
SANITIZED_CASES = {
    "memcheck": {
        "nbody_tests": "*Awkward*Gpu*:*Diagnostics/Gpu*:*Batched/Gpu32:*EveryShape*/Gpu??",
        "stereo_tests": "*GpuOnEachKernelShape*:*GpuAtTheLimits*:GpuMatcher.Reuses*",
        "pi_tests": "*TheGpuCounts*:*Textbook*:*TheKernelCounts*",
        "pi_curand_tests": "*OnTheGpu",
    },
    "racecheck": {
        "nbody_tests": "*NoSoftening*/Gpu??:*NoSoftening*/GpuTiled??:*Diagnostics/Gpu??",
        "stereo_tests": "*GpuOnEachKernelShape*",
        "pi_tests": "*TheKernelCounts*",
    },
}


@dataclass
class Step:
    name: str
    command: Sequence[str | Path]
    outcome: str = "not run"
    seconds: float = 0


def list_test_steps(output: Path) -> Iterator[Step]:
    for program in sorted(BUILD.glob("tests/bin/*_tests")):
        yield Step(program.name, [program, f"--gtest_output=xml:{output}/{program.name}.xml"])
    for script in sorted(ROOT.glob("tests/**/test_*.py")):
        text = script.read_text()
        if re.search("pytest.mark.gpu|on_device", text) and not re.search(EMULATOR_ONLY, text):
            flags = [f"--junit-xml={output}/{script.stem}.xml"]
            flags.append(f"--skip-exit-code={SKIP_EXIT_CODE}")
            yield Step(script.stem, [sys.executable, "-m", "pytest", script, "-m", "gpu", *flags])


def list_sanitizer_steps() -> Iterator[Step]:
    for tool, filters in SANITIZED_CASES.items():
        sanitizer = ["compute-sanitizer", f"--tool={tool}", "--error-exitcode=1"]
        # Some tests provoke API errors on purpose.
        sanitizer += ["--report-api-errors=no"] * (tool == "memcheck")
        for name, cases in filters.items():
            command = [*sanitizer, f"{BUILD}/tests/bin/{name}", f"--gtest_filter={cases}"]
            yield Step(f"{tool}-{name}", command)
        command = [*sanitizer, f"{BUILD}/bin/miniNbody", "-variant=all", "257"]
        yield Step(f"{tool}-miniNbody", command)


def list_stages(output: Path) -> Iterator[list[Step]]:
    """The steps of a stage run concurrently. A timed step has the GPU to itself."""
    galaxy = ["-benchmark", "-compare", "-tipsy=galaxy_20K.bin"]
    yield [Step("nbody-galaxy", [BUILD / "bin/nbody", *galaxy])]
    yield [*list_test_steps(output), *list_sanitizer_steps()]
    for name in ("nbody", "stereo", "pi", "mini", "view", "whole"):
        flags = [name, "--device=gpu", f"--page={output}/figures.md"]
        yield [Step(f"bench-{name}", [sys.executable, ROOT / "tests/bench/bench.py", *flags])]


def run_step(step: Step, output: Path, deadline: float) -> None:
    """Sets the step's outcome and duration. At `deadline` it kills the step's process group."""
    start = time.monotonic()
    if start >= deadline:
        return
    with (output / f"{step.name}.log").open("w") as log:
        try:
            process = subprocess.Popen(
                step.command, cwd=output, stdout=log, stderr=log, start_new_session=True
            )
        except OSError as error:
            step.outcome = f"cannot start {step.command[0]}: {error.strerror}"
            return
    try:
        status = process.wait(deadline - start)
        step.outcome = SUCCESS_OUTCOMES.get(status, f"FAILED with status {status}")
    except subprocess.TimeoutExpired:
        step.outcome = "TIMEOUT"
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    step.seconds = time.monotonic() - start


def query_tool(*command: str | Path) -> str:
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        return subprocess.check_output(command, text=True, timeout=30).strip()
    return "unknown"


def describe_run() -> str:
    commit_file = ROOT / "COMMIT"
    commit = (
        commit_file.read_text().strip()
        if commit_file.exists()
        else query_tool("git", "-C", ROOT, "describe", "--always", "--dirty")
    )
    gpus = query_tool("nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader")
    gpus = "; ".join(gpus.splitlines())
    return f"- GPU and driver: {gpus}\n- Commit: {commit}\n- Date: {datetime.date.today()}"


def write_summary(output: Path, description: str, steps: list[Step], seconds: float) -> None:
    lines = ["# Results on a real GPU", "", description, f"- Duration: {seconds:.0f} s", ""]
    lines += ["| step | outcome | seconds |", "|---|---|---|"]
    lines += [f"| {step.name} | {step.outcome} | {step.seconds:.0f} |" for step in steps]
    # A running or killed step may have an incomplete report.
    finished = [step for step in steps if step.outcome not in ("not run", "TIMEOUT")]
    reports = [path for step in finished if (path := output / f"{step.name}.xml").exists()]
    lines += ["", "```", format_summary(read_cases(reports)), "```", ""]
    lines += ["| case | median | spread | target | peer | command |", "|---|---|---|---|---|---|"]
    draft = output / "summary.draft"
    draft.write_text("\n".join(lines) + "\n" + (output / "figures.md").read_text())
    draft.replace(output / "summary.md")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("gpu-results"), help="a new directory")
    parser.add_argument("--time-limit", type=float, default=350, help="seconds (default: 350)")
    options = parser.parse_args()
    start = time.monotonic()
    output = options.output.resolve()
    if output.exists():
        parser.error(f"{output} exists: remove it, or name another directory with --output")
    output.mkdir(parents=True)
    (output / "figures.md").touch()
    os.environ.pop("RUNGS_DEVICE", None)
    os.environ |= {"RUNGS_BUILD": str(BUILD), "PYTHONUNBUFFERED": "1"}
    for variable, directory in (("PATH", "bin"), ("LD_LIBRARY_PATH", "lib64")):
        paths = [os.environ.get(variable, ""), str(CUDA_ROOT / directory)]
        os.environ[variable] = ":".join(filter(None, paths))

    stages = list(list_stages(output))
    steps = [step for stage in stages for step in stage]
    description = describe_run()
    summary_lock = threading.Lock()

    def run_and_record(step: Step) -> None:
        run_step(step, output, start + options.time_limit)
        with summary_lock:
            print(f"{step.name}: {step.outcome} ({step.seconds:.0f} s)", flush=True)
            write_summary(output, description, steps, time.monotonic() - start)

    for stage in stages:
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(run_and_record, stage))
        first_log = (output / f"{steps[0].name}.log").read_text()
        if "no usable CUDA device" in first_log or "Emulated" in first_log:
            print(f"there is no real GPU, so the other steps do not run:\n{first_log}")
            return 1
    print(f"Summary: {output / 'summary.md'}")
    return int(any(step.outcome not in SUCCESS_OUTCOMES.values() for step in steps))


if __name__ == "__main__":
    sys.exit(main())
