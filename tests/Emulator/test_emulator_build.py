"""An emulator build identifies itself, and cannot become a product."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from programs import BUILD, MANIFESTS, ROOT, refusal, result, run

pytestmark = pytest.mark.emulator
SAMPLES = [manifest.parent for manifest in MANIFESTS]
SMALL_RUN = {"nbody": ["-compare", "-numbodies=10"], "miniNbody": ["10"]}


@pytest.mark.parametrize("sample", [path.name for path in SAMPLES])
def test_each_sample_reports_the_emulator(sample):
    device = result(sample, *SMALL_RUN.get(sample, []))["device"]
    assert device["emulated"] is True and "Emulated" in device["name"]


def test_the_text_output_names_the_emulator():
    assert "CUDA device: [Emulated GPU" in run("nbody", *SMALL_RUN["nbody"], check=True).stdout


@pytest.mark.parametrize("directory", [".", *(str(path.relative_to(ROOT)) for path in SAMPLES)])
def test_nothing_can_be_installed(directory):
    command = ["cmake", "--install", BUILD / directory, "--prefix", "prefix"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0 and "cannot be installed" in done.stderr
    assert not Path("prefix").exists()


@pytest.mark.parametrize(
    "command",
    [
        ["cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "TGZ", "-B", "."],
        [sys.executable, ROOT / "tools/make_bundle.py", BUILD, "bundle.tar.xz"],
        [sys.executable, ROOT / "tests/bench/bench.py", "--page", "performance.md"],
    ],
    ids=["package", "bundle", "bench"],
)
def test_nothing_can_be_packaged_or_benchmarked(command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0 and "emulator" in done.stderr
    assert not [path for path in Path().iterdir() if path.is_file()]


@pytest.mark.parametrize("value", ["two", "-1", "2,", "65"])
def test_an_invalid_setting_is_named(value):
    done = run("nbody", "-compare", env={**os.environ, "RUNGS_EMULATED_GPUS": value})
    assert done.returncode != 0 and f"invalid RUNGS_EMULATED_GPUS={value}" in done.stderr


def test_zero_devices_is_a_machine_without_a_gpu():
    environment = {**os.environ, "RUNGS_EMULATED_GPUS": "0"}
    assert "no usable CUDA device" in refusal("nbody", "-compare", env=environment)


def test_gdb_stops_in_one_thread_of_a_kernel():
    source = ROOT / "Samples/6_Performance/miniNbody/rungs/block.cu"
    lines = source.read_text().splitlines()
    number = next(n for n, line in enumerate(lines, 1) if "__syncthreads" in line)
    commands = [f"break block.cu:{number} if blockIdx.x == 1 && threadIdx.x == 5", "run"]
    command = ["gdb", "-batch", *(f"-ex={line}" for line in [*commands, "print threadIdx"])]
    command += ["--args", BUILD / "bin/nbody-block", "300"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "__syncthreads();" in output and "{x = 5, y = 0, z = 0}" in output
