"""nbody's simulations: accuracy, resuming, and what a mishap leaves behind."""

import csv
import json
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from programs import program, refusal, result, run, select_size

CLUSTER = ["-model=plummer", "-numbodies=300"]


def table(path):
    lines = [line for line in Path(path).read_text().splitlines() if not line.startswith("#")]
    return np.loadtxt(lines[1:], delimiter=",", ndmin=2)


def test_figure_eight_closes_at_second_order(on_device):
    x, v, period = (0.97000436, -0.24308753), (0.93240737, 0.86473146), 6.32591398
    start = np.array([[*x, v[0] / 2, v[1] / 2], [-x[0], -x[1], v[0] / 2, v[1] / 2], [0, 0, *v]])
    start[2] *= -1
    Path("eight").write_text("".join(f"1 {x} {y} 0 {u} {v} 0\n" for x, y, u, v in start))

    def error(steps):
        words = ["-fp64", f"-steps={steps}", f"-dt={period / steps}", "-output=end.csv"]
        result("nbody", on_device, "-input=eight", *words)
        return np.abs(table("end.csv")[:, 1:3] - start[:, :2]).max()

    coarse, fine = error(500), error(1000)
    assert fine < 1e-3 and coarse / fine == pytest.approx(4, rel=0.02)


def test_plummer_sphere_keeps_its_energy_under_defaults(on_device):
    bodies = select_size(16384, 512) if on_device == "-gpu" else 512
    answer = result("nbody", on_device, "-model=plummer", f"-numbodies={bodies}", "-time=10")
    assert answer["initial"]["energy"] == pytest.approx(-0.25, rel=0.1)
    assert answer["final"]["time"] == 10 and answer["precision"] == "single"
    assert answer["energy_error"] < 1e-4


def test_an_unsoftened_close_pass_is_right_under_defaults(on_device):
    Path("pass").write_text("1 -5 0.01 0 1 0 0\n1 5 -0.01 0 -1 0 0\n")
    answer = result("nbody", on_device, "-input=pass", "-time=8")
    assert answer["energy_error"] < 1e-3


def test_time_lands_between_steps():
    answer = result("nbody", "-cpu", *CLUSTER, "-time=0.025", "-dt=0.01")
    assert (answer["steps"], answer["final"]["time"]) == (3, pytest.approx(0.025))


@pytest.mark.parametrize("extension", ["csv", "tipsy"])
@pytest.mark.parametrize(
    "settings", ["", "-fp64 -G=2 -dt=0.003 -softening=0.07 -damping=0.99", "-softening=0"]
)
def test_resuming_gives_the_bits_of_an_unbroken_run(on_device, extension, settings):
    words = ["-steps=30", "-snapshot-every=10", f"-output=a.{extension}", *settings.split()]
    whole = result("nbody", on_device, *CLUSTER, *words)
    words = [f"-input=a.000010.{extension}", "-steps=20", f"-output=b.{extension}"]
    rest = result("nbody", on_device, *words)
    for key in ("state_hash", "final", "dt", "G", "precision", "damping"):
        assert rest[key] == whole[key]
    assert rest["softening"] == pytest.approx(whole["softening"], rel=1e-7)  # As a float holds it.
    assert Path(f"a.{extension}").read_bytes() == Path(f"b.{extension}").read_bytes()


def test_a_resumed_run_goes_on_with_its_log():
    every = ["-cpu", "-log-every=5"]
    result("nbody", *CLUSTER, *every, "-steps=20", "-log=whole.csv")
    result("nbody", *CLUSTER, *every, "-steps=10", "-log=parts.csv", "-output=half.tipsy")
    result("nbody", "-input=half.tipsy", *every, "-steps=10", "-log=parts.csv")
    assert Path("parts.csv").read_text() == Path("whole.csv").read_text()
    rows = list(csv.DictReader(Path("whole.csv").read_text().splitlines()))
    assert [row["step"] for row in rows] == ["0", "5", "10", "15", "20"]


def test_replaces_neither_a_series_nor_an_input_unasked():
    words = ["-cpu", *CLUSTER, "-steps=2", "-snapshot-every=1", "-output=a.csv"]
    result("nbody", *words)
    before = Path("a.000001.csv").read_bytes()
    assert "earlier run" in refusal("nbody", *words, "-seed=2")
    assert "is an input" in refusal("nbody", "-cpu", "-input=a.csv", "-steps=1", "-output=a.csv")
    assert Path("a.000001.csv").read_bytes() == before
    result("nbody", *words, "-seed=2", "-overwrite")
    assert Path("a.000001.csv").read_bytes() != before


@pytest.mark.parametrize("flag", ["-output=no/a.csv", "-output=a.xyz", "-log=no/a.csv"])
def test_finds_out_before_the_run_that_it_cannot_write(flag):
    message = refusal("nbody", "-cpu", *CLUSTER, "-steps=1e12", flag, timeout=60)
    assert flag.partition("=")[2] in message


def start_series(*words):
    command = [program("nbody"), *CLUSTER, "-steps=1e9", "-json", *words]
    job = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    while len(list(Path().glob("a.0*.tipsy"))) < 3:
        assert job.poll() is None
        time.sleep(0.002)
    return job


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_finishes_the_step_and_saves(on_device, stop):
    job = start_series(on_device, "-output=a.tipsy", "-snapshot-every=50")
    job.send_signal(stop)
    stopped = json.loads(job.communicate(timeout=60)[0])
    assert job.returncode == 1 and "-input=a.tipsy" in stopped["error"]
    resumed = result("nbody", on_device, "-input=a.tipsy", "-steps=1")
    unbroken = result("nbody", on_device, *CLUSTER, f"-steps={stopped['steps'] + 1}")
    assert resumed["state_hash"] == unbroken["state_hash"]


@pytest.mark.parametrize("delay", [0, 0.001, 0.002, 0.004, 0.007])
def test_a_kill_while_writing_leaves_the_last_snapshot_whole(delay):
    job = start_series("-cpu", "-fp64", "-output=a.tipsy", "-snapshot-every=1")
    time.sleep(delay)
    job.kill()
    job.communicate()
    last = max(Path().glob("a.0*.tipsy"))
    resumed = result("nbody", "-cpu", f"-input={last}", "-steps=1")
    unbroken = result("nbody", "-cpu", "-fp64", *CLUSTER, f"-steps={resumed['final']['step']}")
    assert resumed["state_hash"] == unbroken["state_hash"]


@pytest.mark.parametrize("name, room", [("a.csv", 5000), ("a.tipsy", 5000), ("a.tipsy", 15000)])
def test_a_full_disk_leaves_the_last_snapshot_whole(name, room):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    words = ["-cpu", *CLUSTER, "-fp64", f"-output={name}"]
    result("nbody", *words, "-steps=1")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = run("nbody", *words, "-steps=2", preexec_fn=fill_disk)
    assert done.returncode == 1 and "cannot write" in done.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
