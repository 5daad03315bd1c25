"""The run that scripts know from NVIDIA's sample."""

import hashlib
import re
from pathlib import Path

import pytest
from programs import is_emulated, refusal, result, run
from stereo_files import SAMPLE, write_gpu_sized_scene

CLASSIC = ["-method=sad", "-window=17", "-min-disparity=0", "-max-disparity=16"]


def test_prints_the_classic_lines(on_device):
    done = run(SAMPLE, on_device)
    assert done.returncode == 0, done.stderr
    assert re.search(
        r"\A\[stereoDisparity\] Starting\.\.\.\n.*\n"
        r"Input Size  \[640x533\], Kernel size \[17x17\], Disparities \[-16:0\]\n"
        r"GPU processing time : \d+\.\d{4} \(ms\)\n"
        r"Pixel throughput    : \d+\.\d{3} Mpixels/sec\n"
        r"GPU Checksum = 9262, GPU image: <output_GPU.pgm>\n"
        r"CPU Checksum = 9262, CPU image: <output_CPU.pgm>\n",
        done.stdout,
    )
    assert sorted(path.name for path in Path().iterdir()) == ["output_CPU.pgm", "output_GPU.pgm"]
    assert Path("output_GPU.pgm").read_bytes() == Path("output_CPU.pgm").read_bytes()


@pytest.mark.parametrize("kernel", ["textbook", "running-sums"])
def test_reproduces_nvidias_result(reference, on_device, kernel):
    left, right = sorted((reference / "stereo" / "nvidia").iterdir())
    answer = result(SAMPLE, on_device, "-left", left, "-right", right, "-kernel", kernel, *CLASSIC)
    assert answer["checksum"] == 4293895789
    for name in ("output_GPU.pgm", "output_CPU.pgm"):
        digest = hashlib.sha256(Path(name).read_bytes()).hexdigest()
        assert digest == "8acb4b97971fdcedab7b7a45580c6bec1ab578561e59efd3718f8b846a9b6c8a"


def test_the_top_rung_is_checked_too_and_makes_fewer_errors(on_device):
    # A QA line runs the whole bundled pair in the emulator, where it takes a minute.
    is_cropped = on_device == "-gpu" and is_emulated()
    scene = [*write_gpu_sized_scene(), "-truth=truth.pfm", "-max-disparity=16", "-compare"]
    flags = [on_device, *scene * is_cropped]
    blocks, paths = (result(SAMPLE, *flags, f"-method={method}") for method in ("sad", "sgm"))
    assert blocks["compared"] and paths["compared"]
    sgm_limit, sad_limit = (2, 7) if is_cropped else (1, 5)
    assert paths["wrong_percent"] < sgm_limit < blocks["wrong_percent"] < sad_limit
    assert (paths["width"], paths["max_disparity"]) == (640, 16)
    assert paths["height"] == (48 if is_cropped else 533)


@pytest.mark.parametrize(
    "flags, cause",
    [
        ("-window=4", "odd"),
        ("-window=33", "-window"),
        ("-method=sgm -window=5", "-window is for -method=sad"),
        ("-kernel=textbook -keep-holes", "-keep-holes is for -method=sgm"),
        ("-min-disparity=9 -max-disparity=3", "greatest disparity"),
        ("-min-disparity=-1 -max-disparity=1023", "1025"),
        ("-left=a.png", "go together"),
        ("-output=map.jpg", ".pfm or .png"),
        ("-output=a.png -picture=./a.png", "two outputs"),
        ("-output=missing/map.pfm", "cannot write missing/map.pfm"),
        ("-depth=z.pfm", "-calib"),
        ("-focal=500", "go together"),
    ],
)
def test_refuses_bad_flags_and_leaves_nothing(flags, cause):
    assert cause in refusal(SAMPLE, "-cpu", *flags.split())
    assert not list(Path().iterdir())
