"""The four Monte Carlo Pi programs, from the command line."""

import json
import math
import os
import pty
import re
import signal
import subprocess

import pytest
from programs import program, refusal, result, run

INLINE_P, INLINE_Q, P, Q = (f"MC_EstimatePi{kind}" for kind in ("InlineP", "InlineQ", "P", "Q"))
TITLES = {INLINE_P: "inline PRNG", INLINE_Q: "inline QRNG", P: "batch PRNG", Q: "batch QRNG"}


def built(name):
    return name if program(name).exists() else pytest.skip(f"{name} is not built")


@pytest.fixture(params=TITLES)
def sample(request):
    return built(request.param)


def test_prints_the_lines_that_scripts_read(sample, on_device):
    done = run(sample, on_device, '--precision="single"')
    kind = on_device[1:].upper()
    number = r"\d\.\d{6}e[-+]\d\d"
    assert done.returncode == 0
    assert re.fullmatch(
        rf"Monte Carlo Estimate Pi \(with {TITLES[sample]}\)\n=+\n\n"
        rf"Estimating Pi on {kind} \(.+\)\n\n"
        r"Precision:      single\nNumber of sims: 100000\nTolerance:      9\.9179\d\de-03\n"
        rf"{kind} result:     3\.1\d{{5}}e\+00\nExpected:       3\.141593e\+00\n"
        rf"Absolute error: {number}\nRelative error: {number}\n(.+\n)+\n"
        rf"MonteCarlo{sample[3:]}, Performance = \d+\.\d\d sims/s, Time = \d+\.\d\d\(ms\), "
        r"NumDevsUsed = 1, Blocksize = 128\n",
        done.stdout,
    )
    assert (
        ("Standard error" in done.stdout) == ("95% interval" in done.stdout) == sample.endswith("P")
    )


@pytest.mark.parametrize(
    ("name", "sims", "inside"),
    [
        (P, 10**5, 78_408),
        (P, 10**7, 7_852_311),
        (Q, 10**5, 78_546),
        (Q, 10**7, 7_853_988),
        (INLINE_Q, 10**5, 78_546),
        (INLINE_P, 10**7, 7_854_703),
    ],
)
def test_known_counts(name, sims, inside, on_device):
    answer = result(built(name), on_device, f"--sims={sims}")
    assert (answer["sims"], answer["inside"]) == (sims, inside)
    assert answer["estimate"] == 4 * inside / sims
    assert answer["sims_per_second"] == pytest.approx(1e3 * sims / answer["time_ms"])


def test_one_point_is_a_run(sample):
    answer = result(sample, "-cpu", "-sims=1", "-precision=double")
    assert answer["sims"] == 1
    assert answer["inside"] in (0, 1)


@pytest.mark.parametrize("name", [INLINE_P, P])
def test_every_bit_of_the_seed_counts(name):
    seeds = [0, 1, 2**32, 2**64 - 1]
    assert len({result(built(name), "-cpu", "-seed", seed)["inside"] for seed in seeds}) == 4


@pytest.mark.parametrize("name", [INLINE_P, INLINE_Q])
def test_the_count_does_not_depend_on_the_threads(name):
    counts = {
        result(name, "-cpu", "-sims=40000001", env={**os.environ, "OMP_NUM_THREADS": n})["inside"]
        for n in ("1", "3")
    }
    assert len(counts) == 1


def test_only_replicates_give_sobol_points_an_error():
    assert result(INLINE_Q, "-cpu")["standard_error"] is None
    assert "no effect" in run(INLINE_Q, "-cpu", "-seed=1").stderr
    answer = result(INLINE_Q, "-cpu", "-sims=10000001", "-replicates=16")
    assert answer["sims"] == 10_000_001
    assert 0 < answer["standard_error"] < 0.1 * 1.64 / math.sqrt(1e7)


@pytest.mark.parametrize(("name", "target"), [(INLINE_P, 2e-4), (INLINE_Q, 3e-6), (P, 2e-3)])
def test_runs_until_the_target_error(name, target, on_device):
    answer = result(built(name), on_device, f"-target-error={target}")
    assert target / 3 < answer["standard_error"] <= target
    assert answer["inside"] == result(name, "-cpu", f"-target-error={target}")["inside"]


def test_sims_limits_a_target_error():
    done = run(INLINE_P, "-cpu", "-target-error=1e-6", "-sims=1e6", "-json")
    assert done.returncode == 1
    assert "not reached" in done.stderr
    assert json.loads(done.stdout)["sims"] == 10**6


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        (INLINE_P, "--sims=0", "-sims"),
        (INLINE_P, "--sims=2e15", "-sims"),
        (INLINE_P, "--sims=12x", "-sims"),
        (INLINE_P, "--seed=-1", "-seed"),
        (INLINE_P, "--block-size=96", "power of two"),
        (INLINE_P, "--block-size=2048", "-block-size"),
        (INLINE_P, "--precision=half", "single|double"),
        (INLINE_P, "-kernel=best", "textbook|keyed"),
        (INLINE_P, "-replicates=4", "unknown flag"),
        (INLINE_P, "-target-error=nan", "-target-error"),
        (INLINE_P, "-target-error=1e-9", "needs more than"),
        (INLINE_Q, "-replicates=1", "-replicates"),
        (INLINE_Q, "-replicates=8 -sims=7", "too few"),
        (Q, "-target-error=1e-3", "gives none"),
    ],
)
def test_refusals_name_the_cause(name, flags, cause):
    assert cause in refusal(built(name), "-cpu", *flags.split())


def test_a_long_run_shows_progress_and_ctrl_c_gives_the_estimate_so_far(sample, on_device):
    ours, theirs = pty.openpty()
    command = [program(sample), on_device, "-sims=1e15", "-json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs) as process:
        os.close(theirs)
        try:
            assert b"Estimating Pi [" in os.read(ours, 1000)
            process.send_signal(signal.SIGINT)
            answer = json.loads(process.communicate(timeout=60)[0])
        finally:
            process.kill()
            os.close(ours)
    assert process.returncode == 1
    assert "interrupted" in answer["error"]
    assert 0 < answer["sims"] < 10**15
    assert answer["estimate"] == pytest.approx(math.pi, abs=10 / math.sqrt(answer["sims"]))


@pytest.mark.gpu
@pytest.mark.parametrize("precision", ["single", "double"])
@pytest.mark.parametrize("name", [P, Q])
def test_batches_agree_with_the_cpu_past_one_buffer(name, precision):
    flags = ["-sims=20000003", f"-precision={precision}"]
    assert result(name, *flags)["inside"] == result(name, "-cpu", *flags)["inside"]


@pytest.mark.gpu
@pytest.mark.hardware("2^33 points")
def test_batch_sobol_goes_on_past_2_to_32():
    # Were the sequence to start over, the two halves would count the same.
    half, whole = (result(INLINE_Q, "-precision=double", f"-sims={2**n}") for n in (32, 33))
    assert whole["inside"] != 2 * half["inside"]
    assert result(Q, f"-sims={2**33}")["inside"] == whole["inside"]


@pytest.mark.gpu
@pytest.mark.hardware("1e13 points")
def test_ten_trillion_points_land_within_four_standard_errors():
    answer = result(INLINE_P, "-sims=1e13")
    assert abs(answer["estimate"] - math.pi) < 4 * answer["standard_error"] < 2.1e-6
