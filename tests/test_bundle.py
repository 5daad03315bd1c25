"""The bundle is self-contained, and its script reports what did and did not run."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
from check_gpu import Step, run_step, write_summary
from manual import run_script
from programs import BUILD, ROOT, program

pytestmark = pytest.mark.native


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")
@pytest.mark.skipif(not program("cuda_conformance_tests").exists(), reason="built without CUDA")
def test_the_bundle_runs_elsewhere_and_fails_without_a_gpu():
    subprocess.run([sys.executable, ROOT / "tools/make_bundle.py", BUILD, "a.tar.xz"], check=True)
    assert Path("a.tar.xz").stat().st_size < 30e6
    run_script("tar xf a.tar.xz; mv rungs-bundle 'moved bundle'")
    for name in ("bin/nbody", "bin/stereoDisparity", "tests/bin/stereo_tests"):
        executable = Path("moved bundle/build", name).resolve()
        libraries = re.findall(r"(\S+) => (.*) \(", run_script(f"ldd '{executable}'"))
        external = {library for library, path in libraries if "moved bundle" not in path}
        assert len(libraries) > len(external) and "libc.so.6" in external
        assert all(re.match(r"lib(c|m|dl|rt|pthread)\.so", library) for library in external)
    run_script("'moved bundle/build/bin/stereoDisparity' -cpu")

    environment = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
    environment.pop("RUNGS_BUILD", None)
    assert subprocess.run("moved bundle/check-gpu", env=environment).returncode == 1
    summary = Path("gpu-results/summary.md").read_text()
    assert "| nbody-galaxy | FAILED with status 1 |" in summary
    for step in ("nbody_tests", "test_pi", "racecheck-stereo_tests", "bench-nbody"):
        assert f"| {step} | not run |" in summary
    assert Path("moved bundle/COMMIT").read_text().strip() in summary


def test_each_outcome_of_a_step_reaches_the_summary():
    steps = [
        Step("success", ["echo", "output"]),
        Step("missing", ["./no-such-program"]),
        Step("hang", ["sh", "-c", "echo '<incomplete' >hang.xml; sleep 600"]),
        Step("late", ["true"]),
    ]
    deadline = time.monotonic() + 3
    for step in steps:
        run_step(step, Path.cwd(), deadline)
    Path("figures.md").write_text("| a figure |\n")
    write_summary(Path.cwd(), "", steps, 3)
    summary = Path("summary.md").read_text()
    for row in ("success | passed", "missing | cannot start", "hang | TIMEOUT", "late | not run"):
        assert row in summary
    assert "a figure" in summary and Path("success.log").read_text() == "output\n"
