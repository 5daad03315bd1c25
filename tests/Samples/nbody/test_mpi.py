"""nbody-mpi, with all ranks on this machine."""

import json
import subprocess
from pathlib import Path

import pytest
from programs import MPIRUN, program

pytestmark = [
    pytest.mark.skipif(not program("nbody-mpi").exists(), reason="built without MPI"),
    pytest.mark.usefixtures("allow_mpi_leaks"),
]
CLUSTER = ["-model=plummer", "-numbodies=700"]


def launch(*groups):
    """Each group is a number of ranks and their flags."""
    words = []
    for ranks, *flags in groups:
        words += [":", "-n", str(ranks), program("nbody-mpi"), *flags]
    return subprocess.run([*MPIRUN, *words[1:]], capture_output=True, text=True, timeout=120)


def result(ranks, *flags):
    done = launch((ranks, "-json", *flags))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)  # One object: rank 0 alone prints.


@pytest.mark.parametrize("ranks", [1, 2, 3, 4])
def test_ranks_agree_with_the_reference(on_device, ranks):
    answer = result(ranks, on_device, "-benchmark", "-compare", "-numbodies=1531", "-i=2")
    assert answer["ranks"] == ranks and answer["force_error"] <= 2e-6


def test_more_ranks_than_tiles():
    assert result(4, "-cpu", "-compare", "-numbodies=3", "-fp64")["force_error"] <= 1e-13


def test_resuming_gives_the_bits_of_an_unbroken_run(on_device):
    whole = result(3, on_device, *CLUSTER, "-steps=8", "-snapshot-every=4", "-output=a.tipsy")
    rest = result(3, on_device, "-input=a.000004.tipsy", "-steps=4")
    assert (rest["state_hash"], rest["final"]) == (whole["state_hash"], whole["final"])


def test_a_failure_on_one_rank_ends_the_job_with_its_message():
    Path("there").write_text("1 0 0 0 0 0 0\n1 1 0 0 0 0 0\n")
    flags = ["-cpu", "-steps=1"]
    done = launch((2, *flags, "-input=there"), (1, *flags, "-input=missing"))
    assert done.returncode != 0 and "rank 2: cannot read missing" in done.stderr
    done = launch((3, *flags, *CLUSTER, "-output=no/a.csv"))
    assert done.returncode != 0 and "cannot write no/a.csv" in done.stderr


def test_a_failure_on_every_rank_is_told_once():
    done = launch((3, "-cpu", "-benchmark", "-numbodies=12x"))
    assert done.returncode == 1 and done.stderr.count("12x") == 1
