"""nbody's benchmark, -compare and burn-in, as scripts see them."""

import json
import os
import re
import signal
import subprocess
import time

import pytest
from programs import gpu_name, program, refusal, result, run, select_size

SMALL = ["-benchmark", "-numbodies=1000", "-i=2"]


@pytest.mark.parametrize("fp64", [False, True])
def test_prints_the_classic_lines(on_device, fp64):
    words = ["nbody", on_device, "--BENCHMARK", "-compare", "-numBodies", "1e3", "-noprompt"]
    done = run("nbody", *words, *["-fp64"] * fp64, check=True)
    precision, flops = ("double", 30) if fp64 else ("single", 20)
    cpu = on_device == "-cpu"
    for line in [
        f"> Simulation data stored in {'system' if cpu else 'video'} memory",
        f"> {precision.title()} precision floating point simulation",
        "> 1 Devices used for simulation",
        "> Simulation with CPU" if cpu else r"> Compute \d+\.\d CUDA device: \[.+\]",
        r"1000 bodies, total time for 10 iterations: \d+\.\d{3} ms",
        r"= \d+\.\d{3} billion interactions per second",
        rf"= \d+\.\d{{3}} {precision}-precision GFLOP/s at {flops} flops per interaction",
        r".* billion pairs a second.*",
        "  OK",
    ]:
        assert re.search(f"^{line}$", done.stdout, re.M), line


def test_reports_a_rate_that_follows_from_its_time(on_device):
    answer = result("nbody", on_device, *SMALL)
    assert answer["bodies"] == 1000
    assert answer["billion_interactions_per_second"] == pytest.approx(2 / answer["time_ms"])
    assert 0 < answer["force_error"] <= 2e-6


@pytest.mark.parametrize("model", ["shell", "random", "expand", "plummer", "galaxy"])
def test_the_seed_alone_decides_the_state(on_device, model):
    def state(seed, threads):
        environment = {**os.environ, "OMP_NUM_THREADS": str(threads)}
        words = [on_device, *SMALL, f"-model={model}", f"-seed={seed}"]
        return result("nbody", *words, env=environment)["state_hash"]

    assert state(0, threads=1) == state(0, threads=3) != state(2, threads=1)


@pytest.mark.parametrize(
    "words, cause",
    [
        ("-benchmark -numbodies=12x", "12x"),
        ("-benchmark -numbodies=0", "numbodies"),
        ("-benchmark -dt=nan", "nan"),
        ("-benchmark -bogus", "bogus"),
        ("-benchmark -steps=1", "do not go together"),
        ("-benchmark -input=missing.bin", "missing.bin"),
        ("-benchmark -numbodies=1000 -min-rate=1e9", "under -min-rate"),
        ("-steps=1 -snapshot-every=1", "needs -output"),
    ],
)
def test_refuses_with_the_cause(words, cause):
    assert cause in refusal("nbody", "-cpu", *words.split())
    answer = json.loads(run("nbody", "-cpu", "-json", *words.split()).stdout)
    assert answer["passed"] is False and cause in answer["error"]


def test_never_falls_back_to_the_cpu_unasked():
    hidden = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
    assert "-cpu" in refusal("nbody", *SMALL, env=hidden)
    assert result("nbody", *SMALL, "-device=auto", env=hidden)["device"]["name"] == "CPU"


def test_links_neither_graphics_nor_mpi():
    libraries = subprocess.check_output(["ldd", program("nbody")], text=True)
    assert not re.search("libGL|libEGL|libglut|libX11|libmpi", libraries)


@pytest.mark.gpu
def test_refuses_what_the_gpus_cannot_do():
    assert "GPU memory" in refusal("nbody", "-benchmark", "-numbodies=1e9", "-fp64", "-devices=0,0")
    assert "256 GPUs" in refusal("nbody", *SMALL, "-numdevices=256")


@pytest.mark.gpu
@pytest.mark.parametrize("size", [32, 96, 1024])
def test_tiled_kernel_takes_any_block_size(size):
    assert result("nbody", *SMALL, "-kernel=tiled", f"-blockSize={size}")["force_error"] <= 2e-6


@pytest.mark.gpu
@pytest.mark.parametrize("parts", [2, 3, 8])
@pytest.mark.parametrize("memory", [[], ["-hostmem"]])
def test_parts_of_one_gpu_compare_and_repeat(parts, memory):
    bodies = f"-numbodies={select_size(10007, 1201)}"
    words = ["-benchmark", "-compare", bodies, f"-devices={','.join('0' * parts)}"]
    first, second = (result("nbody", *words, *memory) for _ in range(2))
    assert len(first["devices"]) == parts and first["host_memory"] == bool(memory)
    assert first["state_hash"] == second["state_hash"]


def test_burn_in_reports_each_device(on_device):
    every = ["-devices=all"] if on_device == "-gpu" else []
    answer = result("nbody", on_device, *SMALL, "-duration=0.2s", *every)
    for device in answer["devices"]:
        assert device["rounds"] >= 2
        assert 0 < device["lowest_rate"] <= device["median_rate"] <= device["highest_rate"]
    if every:
        assert gpu_name() in [device["name"] for device in answer["devices"]]
        assert answer["devices"][0]["uuid"].startswith("GPU-")
    message = refusal("nbody", on_device, *SMALL, "-duration=0.1", "-min-rate=1e9")
    assert ("GPU 0" if every else "CPU") in message and "under -min-rate" in message


def test_sigterm_ends_a_burn_in_with_its_report(on_device):
    command = [program("nbody"), on_device, *SMALL, "-duration=1h"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as job:
        while not job.stdout.readline().startswith("> Time step"):
            assert job.poll() is None
        time.sleep(1)
        job.send_signal(signal.SIGTERM)
        output, error = job.communicate(timeout=60)
    assert job.returncode == 1 and "interrupted" in error
    assert "no fault" in output and "median" in output
