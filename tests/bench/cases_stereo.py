"""stereoDisparity's cases. Larger images repeat the bundled pair, so they have real structure."""

import os
import shutil
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from figures import Figure, ratios, reported, whole_process
from programs import ROOT, reference_data, result, run

TITLE = "stereoDisparity"
SAMPLE = "stereoDisparity"
FLAGS = "-max-disparity={} -output=/dev/null"


def pair(width: int, height: int, grey: bool = False) -> list[str]:
    names = [f"{side}{width}.{'pgm' if grey else 'ppm'}" for side in "LR"]
    for side, name in enumerate(names):
        raster = (ROOT / "data" / f"stereo.im{side}.640x533.ppm").read_bytes()[-3 * 640 * 533 :]
        rows = [raster[1920 * y : 1920 * (y + 1)] * (width // 640 + 1) for y in range(533)]
        tiled = b"".join(rows[y % 533][: 3 * width] for y in range(height))
        header = f"P{5 if grey else 6}\n{width} {height}\n255\n".encode()
        Path(name).write_bytes(header + (tiled[1::3] if grey else tiled))
    return names


def command(width: int, height: int, count: int, flags: str = "", grey: bool = False) -> str:
    left, right = pair(width, height, grey)
    return f"{SAMPLE} -left={left} -right={right} {FLAGS.format(count - 1)} {flags}".strip()


def timed(case: str, line: str, peer: str = "", at_most: float | None = None) -> list[Figure]:
    runs = [result(*line.split()) for _ in range(3)]
    copies = [answer["time_with_copies_ms"] for answer in runs]
    return [
        Figure(case, line, "ms", [answer["time_ms"] for answer in runs], peer, at_most=at_most),
        Figure("the same, with copies", line, "ms", copies),
    ]


def block_matching() -> Iterator[Figure]:
    yield from timed("SAD 640x533, 17", SAMPLE, "NVIDIA 0.073, OpenCV CUDA 0.085", 0.017)
    line = command(1920, 1080, 128, "-method=sad")
    full_hd = timed("SAD 1920x1080, 128", line, "NVIDIA 2.81, OpenCV CUDA 0.96", 0.17)
    yield from full_hd
    line = command(1920, 1080, 128, "-kernel=textbook")
    yield timed("SAD 1920x1080, 128, textbook rung", line, "NVIDIA 2.81")[0]
    line = command(1920, 1080, 128, "-window={}")
    times = {window: reported(line.format(window), "time_ms", 1)[0] for window in range(1, 32, 2)}
    window = max(times, key=times.__getitem__)
    ratio = [times[window] / full_hd[0].median]
    yield Figure("the slowest window against 17", line.format(window), "x", ratio, at_most=1.5)
    line = command(3840, 2160, 256, "-method=sad")
    yield timed("SAD 3840x2160, 256", line, "NVIDIA 22.2", 1.3)[0]


def semi_global() -> Iterator[Figure]:
    yield timed("SGM 1024x440, 128", command(1024, 440, 128), "libSGM 1.11", 0.55)[0]
    yield from timed("SGM 1920x1080, 128", command(1920, 1080, 128), "libSGM 2.63", 1.3)
    line = command(3840, 2160, 256)
    answer = result(*line.split())
    yield Figure("SGM 3840x2160, 256", line, "ms", [answer["time_ms"]])
    yield Figure("its GPU memory", line, "GB", [answer["device_bytes"] / 1e9], at_most=8)


def sequence(frames: int) -> Figure:
    for folder, image in zip("LR", pair(1920, 1080), strict=True):
        os.mkdir(folder)
        for frame in range(frames):
            os.link(image, f"{folder}/{frame}.ppm")
    line = f"{SAMPLE} -left=L -right=R -max-disparity=127 -output=maps"
    times = reported(line, "time_ms", 1)
    shutil.rmtree("maps")
    return Figure(f"SGM on {frames} frames of 1920x1080, files to files", line, "ms a frame", times)


def classic_overhead() -> Figure:
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        startup_ms = result(SAMPLE)["startup_ms"]
        seconds.append(time.perf_counter() - start - startup_ms / 1e3)
    return Figure("the classic run, less CUDA's start-up", SAMPLE, "s", seconds, at_most=0.3)


def gpu() -> Iterator[Figure]:
    yield from block_matching()
    yield from semi_global()
    yield sequence(64)
    yield classic_overhead()


def opencv_ms(*words: object) -> float:
    return float(run("opencv_stereo", *words, check=True).stdout)


def our_ms(line: str) -> float:
    return reported(line, "time_ms", 1)[0]


def against_opencv(method: str, width: int, height: int, count: int, window: int) -> Figure:
    flags = f"-cpu -window={window}" if method == "sad" else "-cpu"
    line = command(width, height, count, flags, grey=True)
    theirs = partial(opencv_ms, method, *pair(width, height, grey=True), count, window)
    peer = "OpenCV StereoBM" if method == "sad" else f"OpenCV SGBM 3WAY, block {window}"
    case = f"{method.upper()} {width}x{height}, {count}, grey"
    return Figure(case, line, "x the peer", ratios(theirs, partial(our_ms, line)), peer, at_least=1)


def accuracy(scenes: Path) -> Iterator[Figure]:
    line = f"{SAMPLE} -cpu -left=left.png -right=right.png -truth=gt.pfm -output=/dev/null"
    peers = {"tsukuba": (4.8, 3.7), "venus": (5.4, 1.3), "teddy": (15.4, 8.2), "cones": (14.7, 9.0)}
    wrong = []
    for name, (libsgm, opencv) in peers.items():
        wrong.append(result(*line.split(), cwd=scenes / name)["wrong_percent"])
        peer = f"libSGM {libsgm}, tuned OpenCV SGBM {opencv}"
        yield Figure(f"wrong pixels, Middlebury's {name}", line, "%", wrong[-1:], peer)
    peer = "libSGM 10.1, tuned OpenCV SGBM 5.6"
    yield Figure("their mean", line, "%", [fmean(wrong)], peer, at_most=4.8)
    line += " -method=sad"
    wrong = [result(*line.split(), cwd=scenes / name)["wrong_percent"] for name in peers]
    yield Figure("the same by block matching", line, "%", [fmean(wrong)])


def cpu() -> Iterator[Figure]:
    yield against_opencv("sad", 640, 533, 16, 17)
    yield against_opencv("sad", 1920, 1080, 128, 17)
    yield against_opencv("sad", 1024, 440, 64, 9)
    yield against_opencv("sgm", 640, 533, 32, 3)
    yield against_opencv("sgm", 1024, 440, 128, 3)
    yield against_opencv("sgm", 1920, 1080, 128, 3)
    with patch.dict(os.environ, OMP_NUM_THREADS="1"):
        for job in (("sad", 1024, 440, 64, 9), ("sgm", 1024, 440, 128, 3)):
            figure = against_opencv(*job)
            line = f"OMP_NUM_THREADS=1 {figure.command}"
            yield replace(figure, case=f"{figure.case}, one thread each", command=line)
    line = f"{SAMPLE} -cpu"
    yield Figure("the classic run, whole process", line, "s", whole_process(line), at_most=0.3)
    if folder := reference_data():
        yield from accuracy(folder / "stereo")
