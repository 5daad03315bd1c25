"""nbody on distinct GPUs, which the emulator can make unequal, isolated, prohibited or full."""

import json
import subprocess

import pytest
from programs import MPIRUN, program, refusal, result

pytestmark = [pytest.mark.emulator, pytest.mark.gpu]
CHECKED_RUN = ["-benchmark", "-compare", "-numbodies=901", "-i=2"]


@pytest.fixture(autouse=True)
def configure_gpus(monkeypatch):
    """Sets RUNGS_EMULATED_<NAME> for each keyword argument. There are three GPUs."""

    def configure(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"RUNGS_EMULATED_{name.upper()}", value)

    configure(gpus="3")
    return configure


def get_indices(answer):
    return [device["index"] for device in answer["devices"]]


@pytest.mark.parametrize("flag", ["-kernel=pairs", "-kernel=tiled", "-kernel=reference", "-fp64"])
def test_the_state_is_independent_of_the_transport(configure_gpus, flag):
    flags = [*CHECKED_RUN, flag, "-numdevices=3"]
    peer_to_peer = result("nbody", *flags)
    assert get_indices(peer_to_peer) == [0, 1, 2] and not peer_to_peer["host_memory"]
    zero_copy = result("nbody", *flags, "-hostmem")
    one_device = result("nbody", *CHECKED_RUN, flag, "-devices=0,0,0")
    configure_gpus(peer_access="1,1,0")
    isolated = result("nbody", *flags)
    assert zero_copy["host_memory"] and isolated["host_memory"]
    runs = (peer_to_peer, zero_copy, one_device, isolated)
    assert len({answer["state_hash"] for answer in runs}) == 1


@pytest.mark.parametrize("order", ["forward", "reverse"])
@pytest.mark.parametrize("devices", ["all", "2,0", "1,2,1"])
def test_unequal_gpus_share_a_step(configure_gpus, devices, order):
    configure_gpus(multiprocessors="1,7,30", order=order)
    assert result("nbody", *CHECKED_RUN, f"-devices={devices}")["force_error"] <= 2e-6


def test_the_default_gpu_is_the_fastest_visible_one(configure_gpus, monkeypatch):
    configure_gpus(multiprocessors="2,5,3")
    fastest = result("nbody", *CHECKED_RUN)["device"]
    assert fastest["index"] == 1
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "2,0")
    visible = result("nbody", *CHECKED_RUN)["device"]
    assert visible["index"] == 0 and visible["uuid"] != fastest["uuid"]


def test_the_default_size_follows_all_multiprocessors(configure_gpus):
    configure_gpus(multiprocessors="1,2")
    assert result("nbody", "-benchmark", "-i=1", "-numdevices=2")["bodies"] == 3 * 1024


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"prohibited": "0,1,0"}, "unavailable"), ({"free_mib": "4096,0,4096"}, "0 MiB are free")],
    ids=["prohibited", "full"],
)
def test_an_unusable_gpu_fails_only_the_runs_that_use_it(configure_gpus, settings, cause):
    configure_gpus(**settings)
    for flags in (["-device=1"], ["-devices=all"], ["-devices=all", "-duration=0.1"]):
        assert cause in refusal("nbody", *CHECKED_RUN, *flags)
    assert get_indices(result("nbody", *CHECKED_RUN, "-devices=0,2")) == [0, 2]


def test_a_burn_in_runs_on_each_gpu():
    devices = result("nbody", "-numbodies=300", "-duration=0.1", "-devices=all")["devices"]
    assert len({device["uuid"] for device in devices}) == 3
    assert all(device["rounds"] >= 2 for device in devices)


def test_a_simulation_on_several_gpus_resumes_exactly():
    flags = ["-model=plummer", "-numbodies=300", "-devices=all", "-output=a.tipsy"]
    whole = result("nbody", *flags, "-steps=8", "-snapshot-every=4")
    resumed = result("nbody", "-input=a.000004.tipsy", "-devices=all", "-steps=4")
    assert (resumed["state_hash"], resumed["final"]) == (whole["state_hash"], whole["final"])


@pytest.mark.skipif(not program("nbody-mpi").exists(), reason="built without MPI")
def test_mpi_ranks_take_distinct_gpus(configure_gpus, allow_mpi_leaks):
    def launch():
        command = [*MPIRUN, "-n", "3", program("nbody-mpi"), "-json", *CHECKED_RUN]
        return subprocess.run(command, capture_output=True, text=True, timeout=120)

    configure_gpus(multiprocessors="1,7,30")
    assert json.loads(launch().stdout)["passed"]
    configure_gpus(prohibited="0,0,1")
    done = launch()
    assert done.returncode != 0 and "rank 2" in done.stderr and "unavailable" in done.stderr
